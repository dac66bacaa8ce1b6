import { LinkError } from './link-error.js';

/** @type {Record<import('./link-error.js').LinkErrorCode, (subject: string) => string>} */
const CHINESE = {
  cut: () => '这个链接不完整。请让对方重新发送，并复制整个链接。',
  damaged: () => '这个链接已损坏：它在传送途中被改动了。请让对方重新发送。',
  newer: (version) => `这个链接已损坏，或需要更新版本的 Sparkyard（链接版本 ${version}）。`,
  'too-large': () => '这个特效太大了：上限是 32 MB。',
  'too-late': (time) => `这个链接从第 ${time} 秒开始：上限是 600 秒。`,
  'not-an-effect': () => '这个链接里没有特效。',
  invalid: (name) => `链接中 ${name} 的值无效。`,
  'unknown-preset': (name) => `没有名为“${name}”的预设。`,
  declined: (host) => `这个特效位于 ${host}，未向该网站发出请求。`,
  unreachable: (address) => `无法加载 ${address}。请检查网络，并确认该网站允许跨域访问（CORS）。`,
  draft: () => '这个地址指向的草稿只保存在创建它的浏览器里。请让对方通过“分享”发送链接。',
};

/**
 * @param {unknown} error
 * @param {string} lang
 */
export function describeLinkError(error, lang) {
  if (error instanceof LinkError && lang === 'zh') return CHINESE[error.code](error.subject);
  return error instanceof Error ? error.message : String(error);
}
