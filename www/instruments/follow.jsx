// One particle: its age, its path, its velocity, the force on it, and its place on each curve.

import { useEffect } from 'preact/hooks';
import { Button } from '../editor/kit/index.js';
import { along } from '../editor/viewport/camera.js';
import { CurvePlaces } from './curve-places.jsx';
import { byAge, find, followed, pickAt } from './followed.js';
import { reading } from './scale.js';
import { t } from './strings.js';
import { projectionOf, useHistory, useOverlay, useSimulation } from './watch.js';

/** @import { Simulation } from '../player/simulation.js' */
/** @typedef {NonNullable<ReturnType<typeof find>>} Particle */

const PATH_SECONDS = 20;
/** Metres of arrow for each m/s and each m/s². */
const [VELOCITY_SCALE, FORCE_SCALE] = [0.25, 0.1];
const [LONGEST_ARROW, ARROW_HEAD] = [220, 9];

/** @param {import('./catalogue.js').InstrumentProps} props */
export function Follow({ editor, spec }) {
  const simulation = useSimulation(editor);
  const system = spec.system ?? editor.systemName.value;
  useEffect(() => {
    const stop = editor.viewport.onClick((point) => {
      const source = editor.player.element.simulation;
      const shown = source?.systems.filter((name) => editor.viewport.shows(name) && name === (spec.system ?? name));
      const choice = source && pickAt(source, shown ?? [], point);
      if (choice) followed.value = choice;
      return Boolean(choice);
    });
    return () => {
      stop();
      followed.value = null;
    };
  }, [editor, spec.system, simulation]);
  useEffect(() => {
    if (spec.auto && !find(simulation, followed.value))
      followed.value = byAge(simulation, system, 'oldest') ?? followed.value;
  });

  const choice = followed.value;
  const particle = find(simulation, choice);
  const history = useHistory(editor, simulation, { subject: JSON.stringify(choice), seconds: PATH_SECONDS }, (source) =>
    find(source, choice),
  );
  const force = particle && accelerationOf(history);
  const path = history.map(({ value }) => value.position);
  useOverlay(editor, simulation && <Marks simulation={simulation} particle={particle} path={path} force={force} />);

  const take = (/** @type {'oldest' | 'youngest'} */ which) => () => {
    followed.value = byAge(simulation, system, which);
  };
  return (
    <>
      {choice ? (
        <p class="instrument-bar">
          {t('particleOf', choice)} {!particle && <span class="dim">{t('died')}</span>}
        </p>
      ) : (
        <p class="dim">{t(spec.auto ? 'nothingAlive' : 'clickOne')}</p>
      )}
      {choice && <Readings particle={particle} force={force} />}
      {choice && simulation && <CurvePlaces simulation={simulation} system={choice.system} particle={particle} />}
      {!spec.auto && (
        <div class="cluster">
          <Button onClick={take('youngest')}>{t('followYoungest')}</Button>
          <Button onClick={take('oldest')}>{t('followOldest')}</Button>
        </div>
      )}
    </>
  );
}

/**
 * Particles have no mass, so the force on one is the change of its velocity.
 * @param {{time: number, value: Particle}[]} history
 */
function accelerationOf(history) {
  const [before, after] = history.slice(-2);
  return after?.value.velocity.map((part, axis) => (part - before.value.velocity[axis]) / (after.time - before.time));
}

/** @param {{particle?: Particle, force?: number[]}} props */
function Readings({ particle, force }) {
  /** @type {(name: 'position' | 'velocity' | 'force', vector: number[] | undefined, unit: string) => import('preact').VNode} */
  const row = (name, vector, unit) => (
    <tr data-reading={name}>
      <th scope="row" class={name}>
        {t(name)}
      </th>
      {[0, 1, 2].map((axis) => (
        <td key={axis}>{reading(vector?.[axis] ?? NaN)}</td>
      ))}
      <td class="dim">{unit}</td>
    </tr>
  );
  return (
    <>
      <p class="instrument-age">
        <span>{t('age')}</span>
        <progress aria-label={t('life')} value={particle?.life ?? 1} />
        <b data-reading="age">
          {t('ageOf', { age: reading(particle?.age ?? NaN), lifetime: reading(particle?.lifetime ?? NaN) })}
        </b>
      </p>
      <table class="instrument-table">
        <thead>
          <tr>
            <td />
            {['X', 'Y', 'Z'].map((axis) => (
              <th key={axis} scope="col">
                {axis}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {row('position', particle?.position, 'm')}
          {row('velocity', particle?.velocity, 'm/s')}
          {row('force', force, 'm/s²')}
        </tbody>
      </table>
    </>
  );
}

/** @param {{simulation: Simulation, particle?: Particle, path: number[][], force?: number[]}} props */
function Marks({ simulation, particle, path, force }) {
  const projection = projectionOf(simulation);
  const centre = particle && projection.toScreen(particle.position);
  /** @type {(name: 'velocity' | 'force', vector: number[] | undefined, scale: number) => import('preact').VNode | undefined} */
  const arrow = (name, vector, scale) => {
    const tip = particle && vector && projection.toScreen(along(particle.position, vector, scale));
    if (!centre || !tip) return undefined;
    const [dx, dy] = [tip[0] - centre[0], tip[1] - centre[1]];
    const [length, angle] = [Math.min(Math.hypot(dx, dy), LONGEST_ARROW), Math.atan2(dy, dx)];
    if (length < ARROW_HEAD) return undefined;
    const label = [Math.cos(angle), Math.sin(angle)].map((part) => part * (length + 8));
    return (
      <g class={name} transform={`translate(${centre})`}>
        <path
          transform={`rotate(${(angle * 180) / Math.PI})`}
          d={`M0 0H${length}m${-ARROW_HEAD} -5l${ARROW_HEAD} 5l${-ARROW_HEAD} 5`}
        />
        <text x={label[0] + (dx < 0 ? -4 : 4)} y={label[1] + 4} text-anchor={dx < 0 ? 'end' : 'start'}>
          {t(name)}
        </text>
      </g>
    );
  };
  return (
    <svg class="instrument-overlay" aria-hidden="true">
      <path class="path" d={projection.path(path)} />
      {arrow('force', force, FORCE_SCALE)}
      {arrow('velocity', particle?.velocity, VELOCITY_SCALE)}
      {centre && <circle class="ring" cx={centre[0]} cy={centre[1]} r="11" />}
    </svg>
  );
}
