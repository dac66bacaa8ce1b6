import { signal } from '@preact/signals';

/** @typedef {'en' | 'zh'} Language */
/** @typedef {string | { en: string, zh?: string }} Localized */

const STORAGE_KEY = 'sparkyard.language';

/** The interface's language. Whatever reads it while rendering follows it. */
export const language = signal(rememberedLanguage() ?? browserLanguage());

/**
 * Switches the language for this visit. Codes other than English or Chinese are ignored.
 * @param {string} code
 */
export function setLanguage(code) {
  language.value = supported(code) ?? language.value;
}

/**
 * Switches the language at the user's own request, which outlasts the visit.
 * @param {Language} code
 */
export function chooseLanguage(code) {
  setLanguage(code);
  try {
    localStorage.setItem(STORAGE_KEY, code);
  } catch {
    // Blocked storage is reported when a draft cannot be saved; a preference is not worth a warning.
  }
}

/**
 * Makes the `t` function of one area from its strings, each an English and Chinese pair.
 * @template {string} Key
 * @param {Record<Key, [en: string, zh: string]>} strings
 * @returns {(key: Key, values?: Record<string, string | number>) => string}
 */
export function translator(strings) {
  return (key, values = {}) => pick(strings[key]).replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/** @param {readonly [en: string, zh: string]} pair */
export function pick([en, zh]) {
  return language.value === 'zh' ? zh : en;
}

/** @param {Localized} text */
export function localize(text) {
  return typeof text === 'string' ? text : (text[language.value] ?? text.en);
}

/**
 * @param {string | null} code
 * @returns {Language | undefined}
 */
function supported(code) {
  const base = code?.toLowerCase().split('-')[0];
  return base === 'en' || base === 'zh' ? base : undefined;
}

function rememberedLanguage() {
  try {
    return supported(localStorage.getItem(STORAGE_KEY));
  } catch {
    return undefined;
  }
}

/** @returns {Language} */
function browserLanguage() {
  return (globalThis.navigator?.languages ?? []).map(supported).find(Boolean) ?? 'en';
}
