// Controls and notices that appear on both the Link and the Embed tab.

import { Notice, Switch, TextInput } from '../../editor/kit/index.js';
import { MAX_LINK_TIME } from '../link.js';
import { siteOf } from '../site.js';
import { t } from '../strings.js';

/** @typedef {{ link: import('./use-link.js').SharedLink }} Props */

/** @param {{ label: string, hint?: string, checked: boolean, onChange: (checked: boolean) => void }} props */
export function Option({ label, hint, checked, onChange }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Switch renders the button that this labels
    <label class="share-option">
      <Switch label={label} checked={checked} onChange={onChange} />
      <span>
        {label}
        {hint && <span class="dim">{hint}</span>}
      </span>
    </label>
  );
}

/** @param {Props} props */
export function MomentOptions({ link }) {
  return (
    <>
      {link.canShareMoment ? (
        <Option
          label={t('atMoment')}
          hint={t('seconds', { seconds: link.time.toFixed(2) })}
          checked={link.atMoment}
          onChange={link.setAtMoment}
        />
      ) : (
        <p class="dim">{t('momentTooLate', { limit: MAX_LINK_TIME })}</p>
      )}
      {link.isRandom && !link.atMoment && (
        <Option label={t('sameSeed')} checked={link.fixSeed} onChange={link.setSameSeed} />
      )}
    </>
  );
}

/**
 * Says when others cannot reach this copy of the playground, and takes the address of one they can.
 * @param {Props} props
 */
export function ReachNotice({ link: { reach, publishedSite, publishAt } }) {
  if (reach === 'world') return null;
  return (
    <Notice tone={publishedSite || reach === 'network' ? 'info' : 'warning'}>
      <div class="share-notice">
        {publishedSite ? (
          <p>{t('pointsToPublished')}</p>
        ) : (
          <p>
            <strong>{t(reach === 'computer' ? 'onlyThisComputer' : 'onlyThisNetwork')}</strong> {t('howToPublish')}
          </p>
        )}
        <TextInput
          label={t('publishedSite')}
          placeholder="https://you.github.io/sparkyard/"
          value={publishedSite ?? ''}
          check={(text) => (text.trim() && !siteOf(text) ? t('notAnAddress') : undefined)}
          onChange={(text) => publishAt(siteOf(text))}
        />
      </div>
    </Notice>
  );
}
