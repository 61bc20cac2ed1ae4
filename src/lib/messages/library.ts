import type { Phrases } from './phrases';

export const library = {
  'library.taken': [
    'The library already has {id}. Choose another id.',
    'В библиотеке уже есть {id}. Выберите другой идентификатор.'
  ],
  'library.stale': [
    '{id} was changed elsewhere while you edited it. Discard your changes to see that version, then make them again.',
    'Пока вы редактировали {id}, его изменили в другом месте. Отмените свои изменения, чтобы увидеть ту версию, и внесите их заново.'
  ],
  'library.breaks': ['This change would break: {uses}. {cause}', 'Это изменение нарушит работу: {uses}. {cause}'],

  'library.title': ['Library', 'Библиотека'],
  'library.search': ['Search', 'Поиск'],
  'library.all.formula': ['Formulas', 'Формулы'],
  'library.all.variable': ['Variables', 'Переменные'],
  'library.all.script': ['Scripts', 'Скрипты'],
  'library.new.formula': ['New formula', 'Новая формула'],
  'library.new.variable': ['New variable', 'Новая переменная'],
  'library.new.script': ['New script', 'Новый скрипт'],
  'library.none.formula': ['No shared formulas yet', 'Общих формул пока нет'],
  'library.none.variable': ['No shared variables yet', 'Общих переменных пока нет'],
  'library.none.script': ['No shared scripts yet', 'Общих скриптов пока нет'],
  'library.about.formula': [
    'Write a formula here once, and pick it from the palette in any cell, check or highlight. An edit here applies everywhere.',
    'Напишите формулу здесь один раз и выбирайте её в палитре любой ячейки, проверки или подсветки. Правка здесь действует везде.'
  ],
  'library.about.variable': [
    'Declare a variable here, and add it to any notebook. If it is kept between runs, they all share its value.',
    'Объявите переменную здесь и добавляйте её в любой блокнот. Если она хранится между запусками, значение у них общее.'
  ],
  'library.about.script': [
    'A script cell of any notebook can use a script from here. An edit here applies everywhere.',
    'Скрипт отсюда может использовать ячейка-скрипт любого блокнота. Правка здесь действует везде.'
  ],
  'library.detail.formula': ['Base type', 'Базовый тип'],
  'library.detail.variable': ['Value type', 'Тип значения'],
  'library.detail.script': ['Size', 'Размер'],
  'library.lines': ['{count} {count|line|lines}', '{count} {count|строка|строки|строк}'],
  'library.kept': ['kept', 'хранится'],
  'library.keep': ['Keep its value between runs', 'Хранить значение между запусками'],
  'library.folder': ['Folder', 'Папка'],
  'library.code': ['JavaScript', 'JavaScript'],
  'library.formula': ['Formula', 'Формула'],
  'library.base': ['Base type', 'Базовый тип'],
  'library.noBase': ['Any', 'Любой'],
  'library.baseHint': [
    'It reads this type’s attributes, or those of the same ids wherever it is called.',
    'Формула читает атрибуты этого типа или одноимённые там, где её вызывают.'
  ],
  'library.noBaseHint': [
    'Its names are checked only where it is called.',
    'Имена в формуле проверяются только там, где её вызывают.'
  ],
  'library.callHint': ['Call it as `formula("{id}")`.', 'Вызывается как `formula("{id}")`.']
} as const satisfies Phrases;
