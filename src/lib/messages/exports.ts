import type { Phrases } from './phrases';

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
  'job.cancelled': ['It was cancelled.', 'Действие отменено.'],
  'export.unknown': [
    'There is no saved export “{name}”. The workspace has: {known}.',
    'Сохранённой выгрузки «{name}» нет. В пространстве есть: {known}.'
  ],
  'export.needsName': ['Give the export a name.', 'Дайте выгрузке название.'],
  'export.nameTaken': [
    'Another export is already called “{name}”. Choose another name.',
    'Выгрузка с названием «{name}» уже есть. Выберите другое.'
  ],
  'export.unknownPart': [
    'A file name cannot hold {part}. It can hold {known}.',
    'В имени файла не может быть {part}. Допустимы {known}.'
  ],
  'export.noFolder': [
    'There is no folder {folder}. Make it, or name another.',
    'Папки {folder} нет. Создайте её или укажите другую.'
  ],
  'export.cannotWrite': [
    '{name} could not be written ({detail}). Check that the folder is there and the file is not open, and export again.',
    'Не удалось записать {name} ({detail}). Проверьте, что папка на месте и файл не открыт, и повторите экспорт.'
  ],
  'export.written': [
    'Exported {count} {count|row|rows} to {name}.',
    'Экспорт в {name}: {count} {count|строка|строки|строк}.'
  ],
  'export.noFolderChosen': [
    'The export “{name}” has no folder in this browser. Choose one under Saved exports.',
    'У выгрузки «{name}» нет папки в этом браузере. Выберите её на странице «Сохранённые выгрузки».'
  ],
  'export.notAllowed': [
    'The browser did not let the export “{name}” write to the folder {folder}. Allow it under Saved exports.',
    'Браузер не разрешил выгрузке «{name}» писать в папку {folder}. Разрешите это на странице «Сохранённые выгрузки».'
  ],

  'export.menu': ['Export these rows', 'Экспортировать эти строки'],
  'export.short': ['Export', 'Экспорт'],
  'export.more': ['Other formats', 'Другие форматы'],
  'job.progress': ['{done} of {total}', '{done} из {total}'],
  'export.format': ['Format', 'Формат'],
  'export.format.standard': ['Standard CSV', 'Стандартный CSV'],
  'export.format.excel': ['CSV for Excel ({example})', 'CSV для Excel ({example})'],
  'export.format.xlsx': ['Excel workbook (xlsx)', 'Книга Excel (xlsx)'],
  'export.format.json': ['JSON', 'JSON'],
  'export.ids': ['Use ids as headings', 'Идентификаторы вместо названий'],
  'export.saveAs': ['Keep as a saved export…', 'Сохранить как выгрузку…'],

  'export.new': ['New export', 'Новая выгрузка'],
  'export.edit': ['Edit the export', 'Изменить выгрузку'],
  'export.editItem': ['Edit…', 'Изменить…'],
  'export.actions': ['Actions on {name}', 'Действия: {name}'],
  'export.none': ['No saved exports', 'Сохранённых выгрузок нет'],
  'export.noneText': [
    'Save a view with dates such as “last month”, a format and a dated file name. Then it takes one click, or runs after a schedule.',
    'Сохраните представление с датами вроде «прошлый месяц», формат и имя файла с датой. Дальше хватит одного щелчка или расписания.'
  ],
  'export.sameFile': [
    '“{name}” and “{other}” would both write {file} into one folder. Give one of them another file name.',
    '«{name}» и «{other}» записали бы {file} в одну папку. Задайте одной из выгрузок другое имя файла.'
  ],
  'export.timeZone': ['Time zone', 'Часовой пояс'],
  'export.fileName': ['File name', 'Имя файла'],
  'export.fileHint': [
    'It can hold {parts}; the last two are the days of its relative dates. Today: `{name}`',
    'Можно вставить {parts}; два последних — границы относительного периода. Сегодня: `{name}`'
  ],
  'export.useView': ['Start from “{name}”', 'Взять «{name}»'],
  'export.download': ['Download', 'Скачать'],
  'export.write': ['Write to the folder', 'Записать в папку'],
  'export.wrote': ['{name} is written.', 'Файл {name} записан.'],
  'export.chooseFolder': ['Choose a folder…', 'Выбрать папку…'],
  'export.forgetFolder': ['Forget the folder', 'Забыть папку'],
  'export.askAgain': [
    'The browser needs your permission to write to {folder} again. Until then a schedule cannot.',
    'Браузеру снова нужно разрешение на запись в {folder}. До этого расписание не сможет туда писать.'
  ],
  'export.allow': ['Allow', 'Разрешить'],
  'export.folderHint': [
    'Give an export a folder from its menu, and a schedule can write it there after each load.',
    'Выберите папку в меню выгрузки, и расписание сможет записывать её туда после каждой загрузки.'
  ],
  'export.noFolders': [
    'This browser cannot write to a folder, so exports are downloaded. Chrome and Edge can.',
    'Этот браузер не умеет писать в папку, поэтому файлы скачиваются. Chrome и Edge умеют.'
  ],
  'export.commandHint': [
    'In a workspace file, run one with `loadbook export NAME --workspace FILE`.',
    'Для файла пространства: `loadbook export НАЗВАНИЕ --workspace ФАЙЛ`.'
  ],
  'export.delete': ['Delete “{name}”?', 'Удалить «{name}»?'],
  'export.deleteText': [
    'The files that it wrote stay. A schedule that runs it will report that it is missing.',
    'Записанные файлы останутся. Расписание, которое её запускает, сообщит, что её нет.'
  ]
} as const satisfies Phrases;
