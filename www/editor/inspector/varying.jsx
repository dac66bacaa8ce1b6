/** Rows for the values that can change form: numbers, vectors and colours. */

import { useState } from 'preact/hooks';
import { ColorInput } from '../controls/color-picker.jsx';
import { CurveInput } from '../controls/curve-editor.jsx';
import { GradientInput } from '../controls/gradient-editor.jsx';
import { Button, IconButton, Menu, NumberInput, TextInput } from '../kit/index.js';
import { isKnobName } from '../state/knobs.js';
import { withValue } from '../state/parameters.js';
import { add } from '../state/structure.js';
import { AXES, axesOf, colorFormOf, colorsIn, hasAxes, numberFormOf, toColorForm, toNumberForm } from './forms.js';
import { KnobControl } from './knobs.jsx';
import { alongOf } from './labels.js';
import { limitsOf, ParameterRow } from './row.jsx';
import { t } from './strings.js';

/** @import { MenuItem } from '../kit/popover.jsx' */
/** @import { Field } from './row.jsx' */

const ICONS = /** @type {const} */ ({
  constant: 'constant',
  range: 'range',
  normal: 'normal',
  curve: 'curve',
  twoCurves: 'twoCurves',
  infinity: 'infinity',
  formula: 'formula',
  knob: 'knob',
  axes: 'axes',
  numbers: 'constant',
  color: 'drop',
  twoColors: 'range',
  gradient: 'gradient',
  twoGradients: 'twoCurves',
  palette: 'gallery',
});

/** @typedef {keyof typeof ICONS} Form */

/** @param {Field} field */
const knobsOf = ({ document }) => document.get(['knobs']) ?? {};

/** @type {(form: Exclude<Form, 'knob'>, current: Form, run: () => void) => MenuItem} */
const formItem = (form, current, run) => ({
  label: t(form),
  icon: ICONS[form],
  checked: form === current,
  run: () => form !== current && run(),
});

/**
 * @param {{ field: Field, current: Form, forms: MenuItem[], makeKnob?: () => void }} props
 */
function FormMenu({ field, current, forms, makeKnob }) {
  if (field.fixedForm) return <span />;
  /** @type {MenuItem[]} */
  const actions = [{ label: t('reset'), icon: 'restart', disabled: !field.written, run: () => field.set(undefined) }];
  if (makeKnob && current !== 'knob') actions.unshift({ label: t('makeKnob'), icon: 'knob', run: makeKnob });
  const icon = ['constant', 'numbers', 'color'].includes(current) ? 'chevronDown' : ICONS[current];
  return <Menu label={t('formOf', { name: field.label })} icon={icon} items={() => [forms, actions]} />;
}

/**
 * Adds a knob and makes the parameter read it, as one undo step.
 * @param {Field} field
 * @param {import('../state/knobs.js').Knob} knob
 * @param {(name: string) => unknown} valueNaming The parameter's value once the knob has its name.
 * @param {string} [suffix]
 */
function bindToNewKnob({ document, path }, knob, valueNaming, suffix = '') {
  const words = [
    ...path
      .slice(1)
      .filter((key) => typeof key === 'string')
      .slice(-2),
    suffix,
  ].filter(Boolean);
  const joined = words.map((word, i) => (i ? word[0].toUpperCase() + word.slice(1) : word)).join('');
  const added = add(document.effect.peek(), 'knobs', isKnobName(joined) ? joined : `${joined}Knob`, knob);
  document.replace(withValue(added.effect, path, valueNaming(String(added.path[1]))));
}

/**
 * The menu of a number, which may be a whole parameter or one axis of it.
 * @param {{
 *   field: Field, value: any, wrap?: (value: unknown) => unknown, axis?: string, moreForms?: MenuItem[], current?: Form,
 * }} props `wrap` makes the parameter's value from the number's.
 */
function NumberMenu({ field, value, wrap = (number) => number, axis, moreForms = [], current }) {
  const { parameter } = field;
  const knobs = knobsOf(field);
  const form = current ?? numberFormOf(value, knobs);
  const offered = /** @type {const} */ (['constant', 'range', 'normal', 'curve', 'twoCurves', 'formula', 'infinity']);
  const forms = offered
    .filter((each) => each !== 'infinity' || parameter.infinity)
    .map((each) => formItem(each, form, () => field.set(wrap(toNumberForm(value, each, parameter, knobs)))));

  const makeKnob = () => {
    const number = toNumberForm(value, 'constant', parameter, knobs);
    const [low, high] = parameter.slider ?? [0, 10];
    const range = { min: Math.min(low, number), max: Math.max(high, number) };
    const knob = {
      value: number,
      ...range,
      label: field.label,
      ...(parameter.unit && parameter.unit !== '×' && { unit: parameter.unit }),
    };
    bindToNewKnob(field, knob, wrap, axis);
  };
  return <FormMenu field={field} current={form} forms={[...forms, ...moreForms]} makeKnob={makeKnob} />;
}

/**
 * @typedef {{ field: Field, label: string, value: any, onChange: (value: unknown) => void }} PartProps
 */

/** @param {PartProps & { other?: any, compact?: boolean }} props */
function NumberControl({ field, label, value, other, compact, onChange }) {
  const { parameter } = field;
  const form = numberFormOf(value, knobsOf(field));
  if (form === 'constant') {
    const limits = { ...limitsOf(parameter), ...(compact && { unit: undefined }) };
    return <NumberInput label={label} value={value} {...limits} onChange={onChange} />;
  }
  if (form === 'curve') {
    const ghost = other?.curve ? other : undefined;
    return (
      <CurveInput
        label={label}
        along={alongOf(parameter)}
        value={value}
        other={ghost}
        limits={limitsOf(parameter)}
        onChange={onChange}
      />
    );
  }
  if (form === 'knob' && !compact) return <BoundKnob field={field} label={label} name={value} />;
  if (form === 'infinity') {
    return (
      <NumberInput
        label={label}
        value={undefined}
        placeholder={t('infinity')}
        {...limitsOf(parameter)}
        onChange={onChange}
      />
    );
  }
  if (typeof value === 'string') return <FormulaInput label={label} value={value} onChange={onChange} />;

  const [first, second] =
    form === 'normal' ? /** @type {const} */ (['mean', 'deviation']) : /** @type {const} */ (['min', 'max']);
  const spread = { ...field, parameter: { ...parameter, min: 0, max: undefined } };
  /** @type {(key: typeof first | typeof second, sibling: string) => import('preact').VNode} */
  const part = (key, sibling) => (
    <NumberControl
      field={key === 'deviation' ? spread : field}
      label={t(key, { name: label })}
      value={value[key]}
      other={value[sibling]}
      compact={key === first || typeof value[key] === 'string'}
      onChange={(next) => onChange({ ...value, [key]: next })}
    />
  );
  return (
    <>
      {part(first, second)}
      <span class="joint" aria-hidden="true">
        {form === 'normal' ? '±' : '–'}
      </span>
      {part(second, first)}
    </>
  );
}

/** @param {Omit<PartProps, 'field'>} props */
function FormulaInput({ label, value, onChange }) {
  return <TextInput class="mono formula" label={label} value={value} onChange={(text) => onChange(text.trim())} />;
}

/** @param {{ field: Field, label: string, name: string }} props */
function BoundKnob({ field, label, name }) {
  return (
    <div class="bound-knob">
      <KnobControl document={field.document} name={name} label={label} />
      <code>{name}</code>
    </div>
  );
}

/**
 * A number, or a size or rotation that may also be given for each axis.
 * @param {{ field: Field }} props
 */
export function NumberRow({ field }) {
  const { parameter, label, value, set } = field;
  if (hasAxes(value)) return <VectorRow field={field} />;
  const form = numberFormOf(value, knobsOf(field));
  const split = parameter.kind === 'value' ? [] : [formItem('axes', form, () => set(axesOf(value, parameter)))];
  return (
    <ParameterRow field={field} action={<NumberMenu field={field} value={value} moreForms={split} />}>
      <NumberControl field={field} label={label} value={value} onChange={set} />
    </ParameterRow>
  );
}

/** @param {{ field: Field }} props */
export function VectorRow({ field }) {
  const { parameter, label, set } = field;
  const knobs = knobsOf(field);
  const axes = axesOf(field.value, parameter);
  const [unfolded, setUnfolded] = useState(false);
  const apart = unfolded || axes.some((axis) => typeof axis !== 'number');
  const current = apart ? 'axes' : 'numbers';

  const forms = [
    formItem('numbers', current, () => {
      setUnfolded(false);
      set(axes.map((axis) => toNumberForm(axis, 'constant', parameter, knobs)));
    }),
    formItem('axes', current, () => setUnfolded(true)),
  ];
  if (parameter.kind !== 'vector') {
    const single = axes[parameter.kind === 'rotation' ? 2 : 0];
    forms.unshift(formItem('constant', current, () => set(toNumberForm(single, 'constant', parameter, knobs))));
  }
  const menu = <FormMenu field={field} current={current} forms={forms} />;

  if (!apart) {
    return (
      <ParameterRow field={field} action={menu} note={limitsOf(parameter).unit}>
        {AXES.map((axis, i) => (
          <NumberInput
            key={axis}
            label={`${label} ${axis.toUpperCase()}`}
            axis={axis}
            value={axes[i]}
            {...limitsOf(parameter)}
            unit={undefined}
            onChange={(number) => set(axes.with(i, number))}
          />
        ))}
      </ParameterRow>
    );
  }
  const rows = AXES.map((axis, i) => {
    const part = { ...field, label: `${label} ${axis.toUpperCase()}`, written: false };
    return (
      <div key={axis} class="row axis-row">
        <span class={`row-label prefix-${axis}`}>{axis.toUpperCase()}</span>
        <div class="row-control">
          <NumberControl field={part} label={part.label} value={axes[i]} onChange={(next) => set(axes.with(i, next))} />
        </div>
        <NumberMenu field={part} value={axes[i]} axis={axis} wrap={(next) => axes.with(i, next)} />
      </div>
    );
  });
  return <ParameterRow field={field} action={menu} below={rows} />;
}

/** @param {{ field: Field }} props */
export function ColorRow({ field }) {
  const { label, value, set } = field;
  const knobs = knobsOf(field);
  const current = colorFormOf(value, knobs);
  const offered = /** @type {const} */ (['color', 'twoColors', 'gradient', 'twoGradients', 'palette', 'formula']);
  const forms = offered.map((form) => formItem(form, current, () => set(toColorForm(value, form, knobs))));
  const makeKnob = () => bindToNewKnob(field, { value: colorsIn(value, knobs)[0], label }, (name) => name);
  return (
    <ParameterRow field={field} action={<FormMenu field={field} current={current} forms={forms} makeKnob={makeKnob} />}>
      <ColorControl field={field} label={label} value={value} onChange={set} />
    </ParameterRow>
  );
}

/** @param {PartProps & { onRemove?: () => void }} props */
function ColorControl({ field, label, value, onChange, onRemove }) {
  switch (colorFormOf(value, knobsOf(field))) {
    case 'knob':
      return <BoundKnob field={field} label={label} name={value} />;
    case 'formula':
      return <FormulaInput label={label} value={value} onChange={onChange} />;
    case 'gradient':
      return <GradientInput label={label} along={alongOf(field.parameter)} value={value} onChange={onChange} />;
    case 'palette':
      return <Palette field={field} label={label} value={value} onChange={onChange} />;
    case 'color':
      return (
        <ColorInput label={label} value={value} onChange={onChange}>
          {onRemove && (
            <Button icon="trash" onClick={onRemove}>
              {t('remove', { name: label })}
            </Button>
          )}
        </ColorInput>
      );
    default:
      return (
        <>
          {
            /** @type {const} */ (['min', 'max']).map((key) => (
              <ColorControl
                key={key}
                field={field}
                label={t(key, { name: label })}
                value={value[key]}
                onChange={(next) => onChange({ ...value, [key]: next })}
              />
            ))
          }
        </>
      );
  }
}

/** @param {PartProps} props */
function Palette({ field, label, value: { pick }, onChange }) {
  const colors = /** @type {unknown[]} */ (pick);
  return (
    <div class="palette">
      {colors.map((color, i) => (
        <ColorControl
          key={i}
          field={field}
          label={`${label} ${i + 1}`}
          value={color}
          onChange={(next) => onChange({ pick: colors.with(i, next) })}
          onRemove={colors.length > 1 ? () => onChange({ pick: colors.toSpliced(i, 1) }) : undefined}
        />
      ))}
      <IconButton
        icon="plus"
        label={t('addTo', { name: label })}
        onClick={() => onChange({ pick: [...colors, colors.at(-1)] })}
      />
    </div>
  );
}
