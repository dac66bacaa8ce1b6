import { useComputed } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { arrowOffset, drag, fractionIn, IconButton, Menu } from '../kit/index.js';
import { roundUpNicely, tidy } from '../kit/numbers.js';
import { isPhone } from '../shell/layout.js';
import { keysFor } from '../shell/shortcuts.jsx';
import { TICKS_PER_SECOND } from '../state/player.js';
import { t } from '../strings.js';
import { burstsBetween, spanOf } from './schedule.js';
import './timeline.css';

/** @typedef {{ editor: import('../state/editor.js').Editor }} Props */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
/** A scrub replays from zero, so in an effect left running it lands in a loop no later than this. */
const LATEST_SCRUB_SECONDS = 20;

/** @param {Props} props */
export function Timeline({ editor }) {
  const { player } = editor;
  const playing = player.playing.value;
  const clock = useComputed(() => `${(player.seekingTo.value ?? player.time.value).toFixed(2)} s`);
  const speeds = () =>
    SPEEDS.map((speed) => ({
      label: `${speed}×`,
      checked: player.speed.value === speed,
      run: () => {
        player.speed.value = speed;
      },
    }));

  return (
    <div class="timeline">
      <IconButton
        class="play"
        icon={playing ? 'pause' : 'play'}
        label={t(playing ? 'pause' : 'play')}
        shortcut={keysFor('playOrPause')}
        onClick={() => player.toggle()}
      />
      <IconButton icon="restart" label={t('restart')} shortcut={keysFor('restart')} onClick={() => player.restart()} />
      {!isPhone.value && (
        <IconButton
          icon="stepBack"
          label={t('stepBack')}
          shortcut={keysFor('stepBack')}
          onClick={() => player.step(-1)}
        />
      )}
      <IconButton
        icon="step"
        label={t('stepForward')}
        shortcut={keysFor('stepForward')}
        onClick={() => player.step(1)}
      />
      <Track editor={editor} />
      <span class="clock">{clock}</span>
      <Menu
        label={t('speed', { speed: player.speed.value })}
        class="button quiet small speed"
        face={`${player.speed.value}×`}
        items={() => [speeds()]}
      />
    </div>
  );
}

/**
 * Shows one span at a time, and turns the page as the effect plays on.
 * @param {Props} props
 */
function Track({ editor }) {
  const { player } = editor;
  const track = useRef(/** @type {HTMLDivElement | null} */ (null));
  const span = useComputed(() => spanOf(editor.lastGood.value));
  const now = useComputed(() => player.seekingTo.value ?? player.time.value);
  const from = useComputed(() => Math.floor(now.value / span.value) * span.value);
  // These two change on every frame. As signals they go straight to the DOM, with no rendering.
  const progress = useComputed(() => `--progress: ${(now.value - from.value) / span.value}`);
  const seconds = useComputed(() => Number(now.value.toFixed(player.playing.value ? 0 : 2)));
  const [start, length] = [from.value, span.value];

  /** @param {PointerEvent} event */
  const scrub = (event) => {
    const page = Math.min(start, Math.floor(LATEST_SCRUB_SECONDS / length) * length);
    const [first, last] = [Math.ceil(page * TICKS_PER_SECOND), Math.ceil((page + length) * TICKS_PER_SECOND) - 1];
    /** @param {PointerEvent} to */
    const move = (to) =>
      track.current && player.seek((first + fractionIn(to, track.current).x * (last - first)) / TICKS_PER_SECOND);
    player.pause();
    move(event);
    drag(event, { move });
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const offset = arrowOffset(event);
    if (offset) player.step(offset.x + offset.y);
    else if (event.key === 'Home') player.seek(0);
    else return;
    event.preventDefault();
  };

  /** @param {number} time */
  const place = (time) => ({ left: `${(100 * (time - start)) / length}%` });
  const every = roundUpNicely(length / (isPhone.value ? 3 : 10));
  const ticks = Array.from({ length: 11 }, (_, i) => tidy((Math.ceil(start / every) + i) * every));

  return (
    <div
      ref={track}
      class="track"
      role="slider"
      tabIndex={0}
      aria-label={t('time')}
      aria-valuemin={0}
      aria-valuemax={tidy(start + length)}
      aria-valuenow={seconds}
      aria-busy={player.seekingTo.value !== null}
      onPointerDown={(event) => event.button === 0 && scrub(event)}
      onKeyDown={onKeyDown}
    >
      <div class="track-progress" style={progress} />
      {ticks
        .filter((time) => time < start + length * 0.96)
        .map((time) => (
          <span key={time} class="track-tick" style={place(time)}>
            {time}
          </span>
        ))}
      {burstsBetween(editor.lastGood.value, start, start + length).map(({ system, time }, i) => (
        <span
          key={i}
          class={`track-burst ${system === editor.systemName.value ? 'own' : ''}`}
          style={place(time)}
          title={t('burstAt', { system, time: time.toFixed(2) })}
        />
      ))}
    </div>
  );
}
