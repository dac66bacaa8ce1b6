/** The grid and the draggable gizmos, drawn as SVG over the canvas. The inspector is their keyboard equivalent. */

import { mat4, vec3 } from 'gl-matrix';
import { AXES } from '../inspector/forms.js';
import { labelOf } from '../inspector/labels.js';
import { drag } from '../kit/index.js';
import { clamp, roundUpNicely, snap, stepFor } from '../kit/numbers.js';
import { parameterAt } from '../schema.js';
import { valueAt, withValue } from '../state/parameters.js';
import { isEqual } from '../state/path.js';
import { nameAt } from '../state/structure.js';
import { t } from '../strings.js';
import { along, axesOf } from './camera.js';
import { axesAt, directed, gizmoAt, placed, turn } from './gizmo-model.js';
import { circle, onAxis } from './outlines.js';
import { Projection } from './projection.js';

/** @import { Editor } from '../state/editor.js' */
/** @import { Path } from '../state/path.js' */
/** @import { Gizmo } from './gizmo-model.js' */
/**
 * @typedef {object} Scene
 * @property {Editor} editor
 * @property {Projection} projection
 * @property {ReturnType<typeof axesOf>} view
 * @typedef {Scene & { gizmo: Gizmo, arm: number }} GizmoProps `arm` is the length of an arrow, in metres.
 */

const ARM_PIXELS = 72;
/** An arrow that looks shorter than this points at the camera, where a drag cannot steer it. */
const SHORTEST_ARROW_PIXELS = 14;
const GRID_LINES = 10;

/** @param {{ editor: Editor, editing: boolean }} props */
export function Guides({ editor, editing }) {
  const { player, viewport } = editor;
  const showGizmos = viewport.gizmos.value && (editing || editor.lesson.value !== null);
  const simulation = player.simulation.value;
  if (!simulation || !(showGizmos || viewport.grid.value)) return null;

  const { camera } = simulation;
  const projection = new Projection(camera.viewProjection, player.element.clientWidth, player.element.clientHeight);
  const scene = { editor, projection, view: axesOf({ position: [...camera.position], target: [...camera.target] }) };
  return (
    <svg class="guides" aria-hidden="true" data-frame={player.frame.value}>
      {viewport.grid.value && <Grid projection={projection} camera={camera} />}
      {showGizmos && <Gizmos {...scene} />}
    </svg>
  );
}

/**
 * Lies on the ground, or upright behind a 2D effect.
 * @param {{ projection: Projection, camera: { type: string, target: ArrayLike<number>, viewHeight: number } }} props
 */
function Grid({ projection, camera }) {
  const spacing = roundUpNicely(camera.viewHeight / GRID_LINES);
  const plane = camera.type === 'orthographic' ? [0, 1] : [0, 2];
  const middle = [0, 1, 2].map((axis) => (plane.includes(axis) ? snap(camera.target[axis], spacing) : 0));
  /** @type {(axis: number, through: number[]) => string} */
  const line = (axis, through) =>
    projection.path([-1, 1].map((end) => along(through, onAxis(axis), end * GRID_LINES * spacing)));
  const lines = plane.flatMap((axis, i) =>
    Array.from({ length: 2 * GRID_LINES + 1 }, (_, n) =>
      line(axis, along(middle, onAxis(plane[1 - i]), (n - GRID_LINES) * spacing)),
    ),
  );
  return (
    <g class="grid">
      <path d={lines.join('')} />
      {plane.map((axis) => (
        <path key={axis} class={`grid-axis axis-${AXES[axis]}`} d={line(axis, onAxis(axis, middle[axis]))} />
      ))}
      <text x="12" y="100%" dy="-34">
        {t('gridSpacing', { spacing })}
      </text>
    </g>
  );
}

/** @param {Scene} scene */
function Gizmos(scene) {
  const { editor, projection, view } = scene;
  const effect = editor.lastGood.value;
  const simulation = editor.player.simulation.value;
  // An edit reaches the simulation a moment before it is known to be good, so names may briefly disagree.
  /** @param {string} name */
  const matrixOf = (name) => (simulation?.systems.includes(name) ? simulation.matrixOf(name) : mat4.create());
  const all = ['systems', 'colliders', 'fields'].flatMap((list) =>
    /** @type {unknown[]} */ (effect[list] ?? []).map((_, i) => ({
      path: [list, i],
      gizmo: gizmoAt(effect, [list, i], matrixOf),
    })),
  );
  const selected = all.find(({ path }) => isEqual(path, editor.selection.value));
  const gizmo = selected?.gizmo;
  const props = gizmo && {
    ...scene,
    gizmo,
    arm: ARM_PIXELS / Math.hypot(...projection.rate(gizmo.origin, view.right)),
  };

  return (
    <>
      {all.map(
        (each) =>
          each !== selected &&
          each.gizmo && (
            <Handle
              key={each.path.join()}
              look="marker"
              label={nameAt(effect, each.path)}
              at={projection.toScreen(each.gizmo.origin)}
              onPointerDown={() => editor.select(each.path)}
            />
          ),
      )}
      {props && projection.toScreen(props.gizmo.origin) && (
        <>
          {editor.viewport.tool.value === 'move' ? <Arrows {...props} /> : <Rings {...props} />}
          <Outline {...props} />
        </>
      )}
    </>
  );
}

/** @param {{ look: string, label: string, at: number[] | undefined, onPointerDown: (event: PointerEvent) => void }} props */
function Handle({ look, label, at, onPointerDown }) {
  if (!at?.every(Number.isFinite)) return null;
  return (
    <g
      class={`handle ${look}`}
      data-handle={label}
      transform={`translate(${at.join(' ')})`}
      onPointerDown={onPointerDown}
    >
      <title>{label}</title>
      <circle class="handle-reach" r="13" />
      {look === 'size' ? (
        <rect class="handle-dot" x="-4" y="-4" width="8" height="8" rx="1.5" />
      ) : (
        <circle class="handle-dot" r={look === 'centre' ? 9 : 5} />
      )}
    </g>
  );
}

/**
 * A handle that changes one number by sliding along a line. Only a plain number has one.
 * @param {Scene & { look: string, path: Path, axis?: number, point: number[], direction: number[], step: number }} props
 */
function Slider({ editor: { document }, projection, look, path, axis, point, direction, step }) {
  const effect = document.effect.value;
  const parameter = parameterAt(path);
  const start = axis === undefined ? valueAt(effect, path) : axesAt(effect, path)[axis];
  if (!parameter || typeof start !== 'number') return null;
  const { min = -Infinity, max = Infinity } = parameter;

  /** @type {(event: PointerEvent, offset: { x: number, y: number }) => void} */
  const move = (_, offset) => {
    const by = projection.slide(point, direction, offset);
    if (by === undefined) return;
    const number = clamp(snap(start + by, step), min, max);
    document.replace(
      withValue(document.effect.peek(), path, axis === undefined ? number : axesAt(effect, path).with(axis, number)),
    );
  };
  const label = [labelOf(parameter), AXES[axis ?? -1]?.toUpperCase()].filter(Boolean).join(' ');
  return (
    <Handle
      look={look}
      label={label}
      at={projection.toScreen(point)}
      onPointerDown={(event) => drag(event, { move })}
    />
  );
}

/** @type {(projection: Projection, point: number[], direction: number[], arm: number) => boolean} */
const canSteer = (projection, point, direction, arm) =>
  (Math.hypot(...projection.rate(point, direction)) * arm) / vec3.length(direction) > SHORTEST_ARROW_PIXELS;

/** @param {GizmoProps} props */
function Arrows({ gizmo, arm, ...scene }) {
  const { editor, projection, view } = scene;
  const { origin, parent, position } = gizmo;
  const { document } = editor;
  const step = stepFor(arm * 2);
  const start = axesAt(document.effect.value, position);

  /** @type {(event: PointerEvent, offset: { x: number, y: number }) => void} */
  const moveFreely = (_, { x, y }) => {
    const toParent = mat4.invert(mat4.create(), parent);
    if (!toParent) return;
    const metresPerPixel = arm / ARM_PIXELS;
    const by = directed(
      toParent,
      along(along([0, 0, 0], view.right, x * metresPerPixel), view.up, -y * metresPerPixel),
    );
    const moved = start.map((part, i) => (typeof part === 'number' ? snap(part + by[i], step) : part));
    document.replace(withValue(document.effect.peek(), position, moved));
  };

  const arrows = AXES.map((name, axis) => {
    const direction = directed(parent, onAxis(axis));
    const tip = along(origin, direction, arm / vec3.length(direction));
    if (!canSteer(projection, origin, direction, arm)) return null;
    return (
      <g key={name} class={`axis-${name}`}>
        <path class="gizmo-axis" d={projection.path([origin, tip])} />
        <Slider {...scene} look="tip" path={position} axis={axis} point={tip} direction={direction} step={step} />
      </g>
    );
  });
  return (
    <>
      {arrows}
      <Handle
        look="centre"
        label={nameAt(editor.lastGood.value, position)}
        at={projection.toScreen(origin)}
        onPointerDown={(event) => drag(event, { move: moveFreely })}
      />
    </>
  );
}

/**
 * Gimbal rings: each turns one of the three angles, about the axis that this angle really acts on.
 * @param {GizmoProps} props
 */
function Rings({ gizmo: { origin, parent, rotation }, arm, ...scene }) {
  if (!rotation) return null;
  const [x, y] = axesAt(scene.editor.document.effect.value, rotation).map((angle) =>
    typeof angle === 'number' ? angle : 0,
  );
  const turnedBy = [
    [0, y, 0],
    [0, 0, 0],
    [x, y, 0],
  ];
  const rings = AXES.map((name, axis) => {
    const space = mat4.multiply(mat4.create(), parent, mat4.fromQuat(mat4.create(), turn(turnedBy[axis])));
    /** @param {number[]} local */
    const unit = (local) => vec3.normalize(vec3.create(), directed(space, local));
    const spokes = circle(axis, 1).map(unit);
    // The rings cross nearest to the camera, so each handle sits a little to its own side of that point.
    const towards = along(
      along(scene.view.back, scene.view.up, axis === 1 ? 0 : 0.6),
      scene.view.right,
      axis ? 0.6 : 0,
    );
    const spoke = spokes.reduce((best, each) => (vec3.dot(each, towards) > vec3.dot(best, towards) ? each : best));
    const perDegree = along([0, 0, 0], vec3.cross(vec3.create(), unit(onAxis(axis)), spoke), (arm * Math.PI) / 180);
    return (
      <g key={name} class={`axis-${name}`}>
        <path class="gizmo-axis" d={scene.projection.path(spokes.map((each) => along(origin, each, arm)))} />
        <Slider
          {...scene}
          look="tip"
          path={rotation}
          axis={axis}
          point={along(origin, spoke, arm)}
          direction={perDegree}
          step={1}
        />
      </g>
    );
  });
  return <>{rings}</>;
}

/** @param {GizmoProps} props */
function Outline({ gizmo: { outline }, arm, ...scene }) {
  if (!outline) return null;
  const { path, matrix, lines, handles } = outline;
  const drawn = lines.map((line) => scene.projection.path(line.map((point) => placed(matrix, point)))).join('');
  return (
    <>
      <path class="gizmo-outline" d={drawn} />
      {handles
        .filter(({ point, direction }) =>
          canSteer(scene.projection, placed(matrix, point), directed(matrix, direction), arm),
        )
        .map(({ key, axis, point, direction }) => (
          <Slider
            key={`${key}${axis}`}
            {...scene}
            look="size"
            path={[...path, key]}
            axis={axis}
            point={placed(matrix, point)}
            direction={directed(matrix, direction)}
            step={key === 'angle' ? 1 : stepFor(arm * 2)}
          />
        ))}
    </>
  );
}
