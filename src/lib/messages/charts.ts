import type { Phrases } from './phrases';

export const charts = {
  'widget.table': ['Table', 'Таблица'],
  'widget.source': ['Rows from', 'Откуда строки'],
  'widget.input': ['The cell’s input', 'Вход ячейки'],
  'widget.more': ['Marks and sentences', 'Отметки и фразы'],
  'widget.warn': ['Mark rows where this is true', 'Отмечать строки, где верно'],
  'widget.marked': ['Warning', 'Предупреждение'],
  'widget.text': ['Show each row as a sentence', 'Показывать каждую строку фразой'],
  'widget.textHint': [
    '`{field}` is a field’s value, and `{loaded}` is when that table was last loaded.',
    '`{field}` — значение поля, `{loaded}` — время последней загрузки этой таблицы.'
  ],
  'widget.warnText': ['In a marked row, add', 'В отмеченной строке добавить'],
  'widget.whenEmpty': ['When there are no rows, say', 'Если строк нет, написать'],
  'widget.theRows': ['the rows', 'строки'],
  'widget.shows': ['Show {rows}', 'Показать: {rows}'],
  'widget.pivots': [
    'Show {rows} as a pivot of `{value}` with a column for each `{columns}`',
    'Показать: {rows}, сводная по `{value}` со столбцом для каждого `{columns}`'
  ],

  'chart.draws': ['Chart `{y}` by `{x}`', 'График `{y}` по `{x}`'],
  'chart.drawsSeries': [
    'Chart `{y}` by `{x}`, with a series for each `{series}`',
    'График `{y}` по `{x}`, ряд для каждого `{series}`'
  ],
  'chart.chooseAxes': ['Choose the fields for both axes.', 'Выберите поля для обеих осей.'],
  'chart.noPoints': ['There is nothing to draw yet.', 'Пока нечего рисовать.'],
  'chart.mark': ['Kind of chart', 'Вид графика'],
  'chart.mark.line': ['Line', 'Линия'],
  'chart.mark.bar': ['Bars', 'Столбцы'],
  'chart.mark.area': ['Area', 'Область'],
  'chart.mark.scatter': ['Scatter', 'Точки'],
  'chart.x': ['Across (x)', 'По горизонтали (x)'],
  'chart.y': ['Up (y)', 'По вертикали (y)'],
  'chart.yName': ['Name of the y axis', 'Подпись оси y'],
  'chart.series': ['A series for each', 'Ряд для каждого значения'],
  'chart.legend': ['Series. Press one to pick it out', 'Ряды. Нажмите, чтобы выделить'],
  'chart.picture': ['A chart of {count} {count|row|rows}', 'График: {count} {count|строка|строки|строк}'],
  'chart.someSeries': [
    'The first {shown} of {count} series are drawn. Filter the rows to see others.',
    'Показаны первые {shown} из {count} рядов. Отфильтруйте строки, чтобы увидеть другие.'
  ],
  'chart.someCategories': [
    'Only the tallest of {count} categories are drawn. Filter the rows to see others.',
    'Показаны только наибольшие из {count} категорий. Отфильтруйте строки, чтобы увидеть другие.'
  ]
} as const satisfies Phrases;
