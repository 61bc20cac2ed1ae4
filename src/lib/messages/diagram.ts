import type { Phrases } from './phrases';

export const diagram = {
  'diagram.start': ['Start', 'Начало'],
  'diagram.end': ['End', 'Конец'],
  'diagram.missing': ['Missing: {id}', 'Нет ячейки {id}'],
  'diagram.noTarget': [
    '“{name}” leads to `{id}`, and there is no such cell.',
    '«{name}» ведёт к `{id}`, а такой ячейки нет.'
  ],
  'diagram.default': ['otherwise', 'иначе'],
  'diagram.case': ['no condition yet', 'условия ещё нет'],
  'diagram.body': ['each turn', 'каждый проход'],
  'diagram.error': ['on error', 'при ошибке'],
  'diagram.drag.next': ['Drag to the next stage', 'Потяните к следующему этапу'],
  'diagram.drag.default': [
    'Drag to the stage for when no case holds',
    'Потяните к этапу на случай, если ни одно условие не выполнено'
  ],
  'diagram.drag.case': ['Drag to a stage to add a case', 'Потяните к этапу, чтобы добавить условие'],
  'diagram.drag.body': ['Drag to the first stage of a turn', 'Потяните к первому этапу прохода'],
  'diagram.drag.error': ['Drag to the stage that handles a failure', 'Потяните к этапу, который обработает ошибку'],
  'diagram.saved': ['{new} new, {changed} changed', 'новых {new}, изменено {changed}'],
  'diagram.open': ['Open the cell', 'Открыть ячейку'],
  'diagram.makeFirst': ['Make it first', 'Сделать первой'],
  'diagram.earlier': ['Run earlier', 'Выполнять раньше'],
  'diagram.later': ['Run later', 'Выполнять позже'],
  'diagram.remove': ['Remove the transition', 'Убрать переход'],
  'diagram.selection': ['Selection', 'Выбранное'],
  'diagram.zoomIn': ['Zoom in', 'Приблизить'],
  'diagram.zoomOut': ['Zoom out', 'Отдалить'],
  'diagram.fit': ['Show all', 'Показать всё'],
  'diagram.help': [
    'Select a stage or a transition to change or open it. Drag from a stage’s blue dot to connect it, or from its red dot for a failure. Drag a stage onto an arrow to move it there.',
    'Выберите этап или переход, чтобы изменить или открыть его. Потяните от синей точки этапа, чтобы соединить, или от красной для перехода при ошибке. Чтобы переставить этап, перетащите его на стрелку.'
  ],
  'diagram.handle': ['Connection point', 'Точка соединения']
} as const satisfies Phrases;
