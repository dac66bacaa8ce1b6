// TypeScript types for effect files, from the JSON Schema. It knows only the keywords that the schema uses.

import { BuildError } from './files.js';

/** @typedef {Record<string, any>} Schema */

/**
 * @param {Schema} schema
 * @param {string} indent
 */
function commentOn({ description, default: value, 'x-unit': unit }, indent) {
  const isWorthShowing = value !== undefined && JSON.stringify(value).length < 40;
  const text = [description, unit && `In ${unit}.`, isWorthShowing && `@default ${JSON.stringify(value)}`];
  return description ? `${indent}/** ${text.filter(Boolean).join(' ').replaceAll('*/', '* /')} */\n` : '';
}

/**
 * @param {Schema} schema
 * @param {string} indent
 */
function objectType({ properties, required = [], additionalProperties }, indent) {
  if (!properties) return `Record<string, ${typeOf(additionalProperties, indent)}>`;
  const inner = `${indent}  `;
  const members = Object.entries(properties).map(
    ([name, property]) =>
      `${commentOn(property, inner)}${inner}${name}${required.includes(name) ? '' : '?'}: ${typeOf(property, inner)};\n`,
  );
  return `{\n${members.join('')}${indent}}`;
}

/**
 * @param {Schema} schema
 * @returns {string}
 */
function typeOf(schema, indent = '') {
  /** @param {Schema[]} schemas */
  const typesOf = (schemas) => schemas.map((each) => typeOf(each, indent));
  if (schema.$ref) return schema.$ref.split('/').pop();
  if (schema.anyOf) return typesOf(schema.anyOf).join(' | ');
  if ('const' in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((/** @type {unknown} */ value) => JSON.stringify(value)).join(' | ');
  if (schema.prefixItems) return `[${typesOf(schema.prefixItems).join(', ')}]`;
  if (schema.type === 'array') {
    const isTuple = schema.minItems > 0 && schema.minItems === schema.maxItems;
    if (isTuple) return `[${typesOf(Array(schema.minItems).fill(schema.items)).join(', ')}]`;
    return `Array<${typeOf(schema.items, indent)}>`;
  }
  if (schema.type === 'object') return objectType(schema, indent);
  if (schema.type === 'integer') return 'number';
  if (['number', 'string', 'boolean'].includes(schema.type)) return schema.type;
  throw new BuildError(`This part of the schema has no TypeScript type: ${JSON.stringify(schema)}`);
}

/** @param {Schema} schema */
export function effectTypes(schema) {
  const types = Object.entries({ Effect: schema, ...schema.$defs }).map(
    ([name, definition]) => `${commentOn(definition, '')}export type ${name} = ${typeOf(definition)};\n`,
  );
  return `// Generated from schema.json.\n\n${types.join('\n')}`;
}
