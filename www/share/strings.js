import { translator } from '../editor/i18n.js';

export const t = translator({
  newRelease: ['A new version of Sparkyard is ready.', 'Sparkyard 的新版本已就绪。'],
  reload: ['Reload', '重新加载'],
});
