export const DICTIONARY = new TextEncoder().encode('{"version":1,"name":"","systems":[{"name":"');
