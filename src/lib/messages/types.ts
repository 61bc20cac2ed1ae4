import type { Dictionary } from './message';

export const types = {
  'types.taken': [
    'There is already a type {id}. Give the new one another id.',
    'Тип {id} уже есть. Дайте новому другой идентификатор.'
  ],
  'types.fixed': [
    'A type’s id and parent are fixed once it is saved.',
    'Идентификатор и родителя сохранённого типа изменить нельзя.'
  ],
  'types.stale': [
    '{id} was changed elsewhere while you edited it. Discard your changes to see that version, then make them again.',
    'Пока вы редактировали {id}, его изменили в другом месте. Отмените свои изменения, чтобы увидеть ту версию, и внесите их заново.'
  ],
  'types.losesValues': [
    '{count} {count|value|values} of {name} cannot become “{type}” without loss, such as: {examples}. Correct them first, or keep the type.',
    '{count} {count|значение|значения|значений} атрибута {name} нельзя без потерь привести к типу «{type}», например: {examples}. Сначала исправьте их или оставьте прежний тип.'
  ],
  'types.lacksValues': [
    '{name} would be required, and is empty in {count} {count|row|rows}, such as: {examples}. Give it a default, or fill it in first.',
    'Атрибут {name} станет обязательным, но пуст в {count} {count|строке|строках|строках}, например: {examples}. Задайте значение по умолчанию или сначала заполните его.'
  ],
  'types.repeatsKey': [
    '{count} {count|row repeats|rows repeat} the key {key} of another, such as: {examples}. Add an attribute to the key, or remove the repeats first.',
    'Ключ {key} повторяется в {count} {count|строке|строках|строках}, например: {examples}. Добавьте в ключ атрибут или сначала удалите повторы.'
  ],
  'types.dropsValues': [
    'Removing {name} deletes {count} stored {count|value|values} for good, such as: {examples}.',
    'Вместе с {name} безвозвратно удаляется {count} {count|значение|значения|значений}, например: {examples}.'
  ],
  'types.fillsValues': [
    '{name} is empty in {count} {count|row|rows}, which will get its default: {value}.',
    'Атрибут {name} пуст в {count} {count|строке|строках|строках} и получит значение по умолчанию: {value}.'
  ],
  'types.failsCheck': [
    '{count} stored {count|row does|rows do} not pass a check, such as: {examples}. Such rows stay, and must be corrected when next changed. {cause}',
    'Проверку не проходит {count} {count|сохранённая строка|сохранённые строки|сохранённых строк}, например: {examples}. Такие строки останутся, но при следующем изменении их придётся исправить. {cause}'
  ],

  'uses.prevent': [
    '{id} is in use by: {uses}. Change or delete those first.',
    '{id} используют: {uses}. Сначала измените или удалите их.'
  ],
  'uses.one': ['{kind} “{name}”', '{kind} «{name}»'],
  'uses.more': ['{list}, {next}', '{list}, {next}'],
  'uses.type': ['type', 'тип'],
  'uses.notebook': ['notebook', 'блокнот'],
  'uses.view': ['view', 'представление'],
  'uses.export': ['export', 'выгрузка'],
  'uses.schedule': ['schedule', 'расписание'],
  'uses.rule': ['sync rule', 'правило синхронизации'],
  'uses.formula': ['formula', 'формула'],
  'uses.variable': ['variable', 'переменная'],
  'uses.script': ['script', 'скрипт'],
  'uses.title': ['Used by', 'Где используется'],
  'uses.none': ['Nothing uses it yet.', 'Пока нигде не используется.']
} as const satisfies Dictionary;
