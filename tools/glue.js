import { BuildError } from './files.js';

const EXPORTED = /^export (?:async function|function|class|const) (\w+)/gm;

/**
 * Wraps wasm-bindgen's glue in a function. The glue keeps its instance in module variables, and a
 * module runs only once; as a function it can serve a fresh instance after a panic.
 * @param {string} name the build
 * @param {string} source what wasm-bindgen wrote for a bundler
 */
export function glueFactory(name, source) {
  if (/^import /m.test(source)) throw new BuildError(`The ${name} build imports JavaScript, which is not supported.`);
  const names = [...source.matchAll(EXPORTED)].map((match) => match[1]);
  const imports = names.filter((each) => each.startsWith('__wb') && each !== '__wbg_set_wasm');
  const bindings = names.filter((each) => !each.startsWith('__wb'));
  return `export default function createGlue() {
${source.replace(/^export /gm, '')}
return {
  imports: { './${name}_bg.js': { ${imports.join(', ')} } },
  attach(exports) {
    __wbg_set_wasm(exports);
    exports.__wbindgen_start?.();
    return { ${[...bindings, 'memory: exports.memory'].join(', ')} };
  },
};
}
`;
}

/** @param {string} name */
export const glueTypes = (name) => `export default function createGlue(): {
  imports: WebAssembly.Imports;
  attach(exports: WebAssembly.Exports): typeof import('./${name}.bindings.js') & { memory: WebAssembly.Memory };
};
`;
