import { TextInput } from '../kit/index.js';
import { isKnobName } from '../state/knobs.js';
import { nameAt, rename, takenNames } from '../state/structure.js';
import { t } from './strings.js';

/**
 * The name of a system, collider, field, knob or asset. Whatever refers to it follows a change.
 * @param {{
 *   document: import('../state/document.js').EffectDocument, path: import('../state/path.js').Path,
 *   onRename?: (edit: import('../state/structure.js').Edit) => void,
 * }} props `onRename` applies the edit in the document's stead.
 */
export function NameInput({ document, path, onRename = ({ effect }) => document.replace(effect) }) {
  const effect = document.effect.value;
  const name = nameAt(effect, path);

  /** @param {string} text */
  const check = (text) => {
    const wanted = text.trim();
    if (!wanted) return t('nameEmpty');
    if (path[0] === 'knobs' && !isKnobName(wanted)) return t('knobNameRule');
    return wanted !== name && takenNames(effect, path[0]).includes(wanted) ? t('nameTaken') : undefined;
  };
  return (
    <div class="name-input" data-path={[...path, 'name'].join('.')}>
      <TextInput
        label={t('name')}
        value={name}
        check={check}
        onChange={(text) => onRename(rename(effect, path, text.trim()))}
      />
    </div>
  );
}
