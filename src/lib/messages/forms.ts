import type { Phrases } from './phrases';

export const forms = {
  'forms.choice': ['Form', 'Форма'],

  'forms.edited': ['Form to edit', 'Редактируемая форма'],
  'forms.name': ['Form name', 'Название формы'],
  'forms.actions': ['Actions for this form', 'Действия с формой'],
  'forms.copy': ['Copy the form', 'Копировать форму'],
  'forms.copyName': ['{name} (copy)', '{name} (копия)'],
  'forms.new': ['New empty form', 'Новая пустая форма'],
  'forms.numbered': ['Form {number}', 'Форма {number}'],
  'forms.makeFirst': ['Show it first', 'Показывать первой'],
  'forms.delete': ['Delete the form', 'Удалить форму'],
  'forms.reset': ['Go back to the default form', 'Вернуть форму по умолчанию'],
  'forms.add': ['Add', 'Добавить'],
  'forms.unplaced': ['Not on the form', 'Нет на форме'],
  'forms.layout': ['Layout', 'Макет'],
  'forms.howTo': [
    'Select an item by pressing it or with the arrow keys. Buttons below then move it or take it off the form, as do dragging, Alt with an arrow and Delete.',
    'Выберите элемент нажатием или стрелками, и ниже появятся кнопки, чтобы переместить его или убрать с формы. Работают также перетаскивание, Alt со стрелкой и Delete.'
  ],
  'forms.dropHere': ['Drop items here', 'Перетащите сюда'],
  'forms.group': ['Group', 'Группа'],
  'forms.row': ['Row', 'Строка'],
  'forms.column': ['Column', 'Столбец'],
  'forms.table': ['Table', 'Таблица'],
  'forms.chart': ['Chart', 'График'],
  'forms.selected': ['Selected item', 'Выбранный элемент'],
  'forms.position': ['item {number} in {parent}', '№ {number}, {parent}'],
  'forms.earlier': ['Move earlier', 'Переместить раньше'],
  'forms.later': ['Move later', 'Переместить дальше'],
  'forms.remove': ['Take off the form', 'Убрать с формы'],
  'forms.title': ['Title', 'Заголовок'],
  'forms.highlight': ['Highlight', 'Подсветка'],
  'forms.highlightHint': [
    'A formula that gives a colour or nothing, such as `{example}`.',
    'Формула, которая даёт цвет или ничего, например `{example}`.'
  ],
  'forms.preview': ['Preview', 'Предпросмотр'],
  'forms.previewText': [
    'Preview. Try values here: nothing is saved.',
    'Предпросмотр. Пробуйте значения: они не сохраняются.'
  ]
} as const satisfies Phrases;
