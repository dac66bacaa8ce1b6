import { translator } from '../editor/i18n.js';

export const t = translator({
  course: ['Learn particles', '学习粒子'],
  welcome: [
    'Twelve short lessons, from one dot to fire and fireworks. You need no background in graphics.',
    '十二节短课，从一个小点学到火焰和烟花。不需要图形学基础。',
  ],
  doneOf: ['{done} of {count} done', '已完成 {done} / {count}'],
  done: ['Done', '已完成'],
  leave: ['Back to the editor', '返回编辑器'],
  openFile: ['Open a lesson file…', '打开课程文件…'],
  forget: ['Clear progress', '清除进度'],
  forgetWarning: [
    'This browser will forget which lessons are done. Your effects are kept.',
    '此浏览器将不再记得哪些课已完成。你的特效会保留。',
  ],

  numbered: ['Lesson {number}: {title}', '第 {number} 课：{title}'],
  opening: ['Opening the lesson', '正在打开课程'],
  cannotOpen: ['This lesson cannot be opened', '无法打开这节课'],
  noSuchLesson: [
    'There is no lesson “{number}”. The course has lessons 1 to {count}.',
    '没有第“{number}”课。本课程有第 1 至 {count} 课。',
  ],
  allLessons: ['All lessons', '全部课程'],
  steps: ['Steps', '步骤'],
  stepOf: ['Step {number} of {count}', '第 {number} 步，共 {count} 步'],
  stepNamed: ['Step {number}: {title}', '第 {number} 步：{title}'],
  resetStep: ['Reset this step', '重置这一步'],
  back: ['Back', '上一步'],
  next: ['Next', '下一步'],
  nextLesson: ['Next lesson', '下一课'],
  openInEditor: ['Open in the editor', '在编辑器中打开'],
  showAnswer: ['Show the answer', '查看答案'],

  challenge: ['Challenge', '挑战'],
  goals: ['Goals', '目标'],
  met: ['Met', '已达成'],
  notMet: ['Not met yet', '尚未达成'],
  challengeMet: ['Challenge met.', '挑战成功。'],
  hint: ['Hint {number} of {count}', '提示 {number} / {count}'],
  cannotMeasure: ['The effect cannot be measured: {reason}', '无法测量此特效：{reason}'],

  shareLesson: ['Share this lesson', '分享这节课'],
  lessonLink: ['Link to the lesson', '课程链接'],
  onlyHere: [
    'This address works only on this computer. For a class, share from a published copy of Sparkyard.',
    '此地址只能在这台电脑上打开。要给全班使用，请从已发布的 Sparkyard 站点分享。',
  ],
  editTheFile: [
    'To write your own lesson, download this one, change it in a text editor, and drop the file on this page.',
    '想编写自己的课程，可以下载这节课，用文本编辑器修改，再把文件拖到此页面上。',
  ],
  downloadLesson: ['Download the lesson file', '下载课程文件'],
});
