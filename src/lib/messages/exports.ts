import type { Dictionary } from './message';

export const exporting = {
  'export.textTooLong': [
    'Row {row}: `{field}` is longer than the {limit} characters that an Excel cell holds. Hide the column, or export CSV or JSON.',
    'Строка {row}: `{field}` длиннее {limit} знаков, которые вмещает ячейка Excel. Скройте столбец или выберите CSV или JSON.'
  ],
  'export.tooManyRows': [
    'An Excel sheet holds {limit} rows, and there are {count}. Filter them, or export CSV or JSON.',
    'Лист Excel вмещает {limit} строк, а их {count}. Отфильтруйте их или выберите CSV или JSON.'
  ],
  'export.noColumns': ['Every column is hidden. Show at least one.', 'Все столбцы скрыты. Покажите хотя бы один.'],
  'export.cancelled': ['The export was cancelled.', 'Экспорт отменён.'],
  'export.unknown': [
    'There is no saved export “{name}”. The workspace has: {known}.',
    'Сохранённого экспорта «{name}» нет. В пространстве есть: {known}.'
  ],
  'export.needsName': ['Give the export a name.', 'Дайте экспорту название.'],
  'export.nameTaken': [
    'Another export is already called “{name}”. Choose another name.',
    'Экспорт с названием «{name}» уже есть. Выберите другое.'
  ],
  'export.unknownPart': [
    'A file name cannot hold {part}. It can hold {known}.',
    'В имени файла не может быть {part}. Допустимы {known}.'
  ]
} as const satisfies Dictionary;
