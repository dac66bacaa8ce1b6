// What the iframe page says in place of an effect. Frames are often sandboxed without dialogs.

const TEXT = {
  en: {
    ask: (/** @type {string} */ host) => `This effect loads files from ${host}, which will see your visit.`,
    allow: 'Load them',
    refuse: 'Do not load',
  },
  zh: {
    ask: (/** @type {string} */ host) => `这个特效要从 ${host} 加载文件，该网站会看到你的访问。`,
    allow: '加载',
    refuse: '不加载',
  },
};

/** @param {string} message */
export function showNotice(message) {
  const notice = Object.assign(document.createElement('div'), { className: 'notice' });
  notice.setAttribute('role', 'alert');
  notice.append(Object.assign(document.createElement('p'), { textContent: message }));
  document.querySelector('main')?.append(notice);
  return notice;
}

/**
 * A check for addresses that asks the reader once about each other host.
 * @param {'en' | 'zh'} lang
 * @returns {(address: string) => boolean | Promise<boolean>}
 */
export function createConsent(lang) {
  /** @type {Map<string, Promise<boolean>>} */
  const answers = new Map();
  return (address) => {
    const { origin, host } = new URL(address);
    if (!host) return false;
    const answer = answers.get(origin) ?? ask(host, TEXT[lang]);
    answers.set(origin, answer);
    return answer;
  };
}

/**
 * @param {string} host
 * @param {typeof TEXT.en} text
 * @returns {Promise<boolean>}
 */
function ask(host, text) {
  const notice = showNotice(text.ask(host));
  const buttons = notice.appendChild(document.createElement('div'));
  return new Promise((answer) => {
    for (const isAllowed of [true, false]) {
      const button = buttons.appendChild(document.createElement('button'));
      button.textContent = isAllowed ? text.allow : text.refuse;
      button.onclick = () => {
        notice.remove();
        answer(isAllowed);
      };
    }
  });
}
