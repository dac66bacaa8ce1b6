import { useEffect, useRef, useState } from 'preact/hooks';
import { localize } from '../editor/i18n.js';
import { Button, Icon, IconButton, Notice } from '../editor/kit/index.js';
import { attempt } from '../editor/shell/lazy.jsx';
import { COURSE } from './course.js';
import { usePageTitle } from './page-title.js';
import { keyOf, remember, standingIn } from './progress.js';
import { Prose } from './prose.jsx';
import { shareLesson } from './share.jsx';
import { Workbench } from './step.jsx';
import { t } from './strings.js';

/** @import { Effect } from '../editor/state/document.js' */
/** @import { Editor } from '../editor/state/editor.js' */
/** @import { Lesson } from './read-lesson.js' */

/**
 * One lesson, a step at a time.
 * @param {{ editor: Editor, lesson: Lesson, source: object, number?: number }} props `source` is the lesson as written.
 */
export function LessonView({ editor, lesson, source, number }) {
  const { steps } = lesson;
  const [key] = useState(() => keyOf(number ? String(number) : source));
  const standing = standingIn(key);
  const [index, setIndex] = useState(standing.done ? 0 : Math.min(standing.step, steps.length - 1));
  const [opened, setOpened] = useState(/** @type {{ index?: number, problem?: string }} */ ({}));
  /** What the student has made of each step, for when they turn back to it. */
  const work = useRef(/** @type {Map<number, Effect>} */ (new Map()));
  const heading = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  const step = steps[index];
  const [isReady, isLast] = [opened.index === index, index === steps.length - 1];
  const title = localize(lesson.title);

  usePageTitle(number ? t('numbered', { number, title }) : title);
  useEffect(() => {
    let isWanted = true;
    editor.open(work.current.get(index) ?? step.effect, { scratch: true }).then(
      () => isWanted && setOpened({ index }),
      (error) => isWanted && setOpened({ problem: error.message }),
    );
    heading.current?.focus();
    return () => {
      isWanted = false;
    };
  }, [editor, step]);

  /** @param {number} next */
  const turnTo = (next) => {
    if (next === index) return;
    if (isReady) work.current.set(index, editor.lastGood.peek());
    const hasNoChallenge = steps.every(({ challenge }) => !challenge);
    remember(key, { step: next, done: standing.done || (hasNoChallenge && next === steps.length - 1) });
    setOpened({});
    setIndex(next);
  };
  const onSolved = () => {
    const solved = [...new Set([...standingIn(key).solved, index])];
    remember(key, { step: index, solved, done: steps.every(({ challenge }, at) => !challenge || solved.includes(at)) });
  };
  /** @param {string} target */
  const visit = (target) => {
    editor.lesson.value = target;
  };
  const openInEditor = async () => {
    await editor.open({ name: title, ...editor.snapshot() });
    await editor.save();
  };
  const next = number && number < COURSE.length ? String(number + 1) : '';

  return (
    <section class="lesson" aria-label={title}>
      <header class="lesson-header">
        <IconButton icon="book" label={t('allLessons')} onClick={() => visit('')} />
        <h2>
          {number && <span class="lesson-number">{number}</span>} {title}
        </h2>
        <IconButton
          icon="restart"
          label={t('resetStep')}
          disabled={!isReady}
          onClick={() => editor.document.replace(step.effect)}
        />
        <IconButton
          icon="share"
          label={t('shareLesson')}
          onClick={() => attempt(() => shareLesson(source, title, number))}
        />
      </header>
      <nav class="lesson-steps" aria-label={t('steps')}>
        {steps.map((each, at) => (
          <button
            key={at}
            type="button"
            class={standing.solved.includes(at) ? 'solved' : at < index ? 'passed' : undefined}
            aria-current={at === index ? 'step' : undefined}
            aria-label={t('stepNamed', { number: at + 1, title: localize(each.title) })}
            title={localize(each.title)}
            onClick={() => turnTo(at)}
          />
        ))}
      </nav>
      <div class="lesson-body" key={index}>
        <div>
          <p class="eyebrow">
            {step.challenge ? t('challenge') : t('stepOf', { number: index + 1, count: steps.length })}
          </p>
          <h3 ref={heading} tabIndex={-1}>
            {localize(step.title)}
          </h3>
        </div>
        <Prose paragraphs={step.text} />
        {opened.problem && <Notice tone="error">{opened.problem}</Notice>}
        {isReady && <Workbench editor={editor} step={step} onSolved={onSolved} />}
      </div>
      <footer class="lesson-footer">
        <Button variant="quiet" icon="chevronLeft" disabled={index === 0} onClick={() => turnTo(index - 1)}>
          {t('back')}
        </Button>
        {isLast && (
          <Button icon="sliders" disabled={!isReady} onClick={() => attempt(openInEditor)}>
            {t('openInEditor')}
          </Button>
        )}
        <Button
          class="lesson-next"
          variant={!step.challenge || standing.solved.includes(index) ? 'primary' : undefined}
          onClick={() => (isLast ? visit(next) : turnTo(index + 1))}
        >
          {t(isLast ? (next ? 'nextLesson' : 'allLessons') : 'next')} <Icon name="chevronRight" />
        </Button>
      </footer>
    </section>
  );
}
