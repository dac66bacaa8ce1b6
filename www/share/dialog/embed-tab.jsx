import { useState } from 'preact/hooks';
import { language } from '../../editor/i18n.js';
import { Notice, NumberInput, Row } from '../../editor/kit/index.js';
import { describeLinkError } from '../messages.js';
import { elementSnippet, iframeSnippet } from '../snippets.js';
import { t } from '../strings.js';
import { ChoiceList } from './choice-list.jsx';
import { CopyField } from './copy-field.jsx';
import { SmallerTexturesNotice } from './length-notice.jsx';
import { MomentOptions, Option, ReachNotice } from './link-options.jsx';

const SNIPPETS = { element: elementSnippet, iframe: iframeSnippet };

/** @param {{ link: import('./use-link.js').SharedLink }} props */
export function EmbedTab({ link }) {
  const [kind, setKind] = useState(/** @type {keyof typeof SNIPPETS} */ ('element'));
  const [height, setHeight] = useState(360);
  const [controls, setControls] = useState(false);
  const { value: payload, error, pending } = link.payload;
  const embedding = {
    site: link.site,
    title: link.effect.name || t('untitled'),
    height,
    // A paused effect with no play button could never be started.
    controls: controls || link.atMoment,
    ...link.moment,
  };
  const snippet = payload ? SNIPPETS[kind]({ ...embedding, payload }) : '';

  return (
    <div class="stack">
      <div class="share-side-by-side">
        <ChoiceList
          label={t('embedAs')}
          value={kind}
          onChange={setKind}
          choices={[
            { value: 'element', icon: 'code', name: t('element'), hint: t('elementHint') },
            { value: 'iframe', icon: 'panel', name: t('iframe'), hint: t('iframeHint') },
          ]}
        />
      </div>
      <CopyField multiline label={t('snippet')} value={snippet} action={t('copyCode')} disabled={pending || !snippet} />
      {Boolean(error) && <Notice tone="error">{describeLinkError(error, language.value)}</Notice>}
      <SmallerTexturesNotice link={link} />
      <div class="share-embed-options">
        <Row label={t('height')}>
          <NumberInput label={t('height')} value={height} min={40} max={4000} integer unit="px" onChange={setHeight} />
        </Row>
        <MomentOptions link={link} />
        {!link.atMoment && <Option label={t('controls')} checked={controls} onChange={setControls} />}
      </div>
      <ReachNotice link={link} />
    </div>
  );
}
