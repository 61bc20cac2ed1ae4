import type { Phrases } from './phrases';

export const notebook = {
  'notebook.tooLong': ['A notebook may have {limit} characters.', 'В блокноте может быть до {limit} символов.'],
  'notebook.notUtf8': ['A notebook must be saved as UTF-8 text.', 'Блокнот должен быть сохранён как текст в UTF-8.'],
  'notebook.yaml': ['This is not valid YAML: {detail}', 'Это некорректный YAML: {detail}'],
  'notebook.tag': [
    'A value that begins with ! must be in quotes.',
    'Значение, которое начинается с !, нужно взять в кавычки.'
  ],
  'notebook.unknownKey': [
    'This key is not known here. Check its spelling.',
    'Такого ключа здесь нет. Проверьте написание.'
  ],
  'notebook.missing': ['This key is needed.', 'Этот ключ обязателен.'],
  'notebook.empty': ['This cannot be empty.', 'Здесь не может быть пусто.'],
  'notebook.notOneOf': [
    '“{value}” is not known. Use one of: {options}.',
    'Значение «{value}» неизвестно. Допустимы: {options}.'
  ],
  'notebook.atLeast': ['This must be at least {limit}.', 'Значение должно быть не меньше {limit}.'],
  'notebook.atMost': ['This must be at most {limit}.', 'Значение должно быть не больше {limit}.'],
  'notebook.expectedText': [
    'This must be text. If it begins with a bracket, put it in quotes.',
    'Здесь должен быть текст. Если он начинается со скобки, возьмите его в кавычки.'
  ],
  'notebook.expectedList': ['This must be a list.', 'Здесь должен быть список.'],
  'notebook.expectedMap': ['This must be keys with values.', 'Здесь должны быть ключи со значениями.'],
  'notebook.expectedBoolean': ['This must be true or false.', 'Здесь должно быть true или false.'],
  'notebook.expectedNumber': ['This must be a number.', 'Здесь должно быть число.'],
  'notebook.expectedInteger': ['This must be a whole number.', 'Здесь должно быть целое число.'],
  'notebook.badId': [
    'An id has letters, digits, _ and -, and starts with a letter or _.',
    'Идентификатор состоит из букв, цифр, _ и -, а начинается с буквы или _.'
  ],
  'notebook.builtInName': [
    'This name is reserved. Use another, and give the real one as the field’s path.',
    'Это имя зарезервировано. Возьмите другое, а настоящее укажите в path.'
  ],
  'notebook.timeZone': [
    'This is not a time zone. Write it as Europe/Moscow or UTC.',
    'Это не часовой пояс. Запишите его как Europe/Moscow или UTC.'
  ],
  'notebook.repeatedId': [
    'This id is taken. Each cell and type needs its own, and `end` is the end of a run.',
    'Этот идентификатор занят. У каждой ячейки и типа он свой, а `end` означает конец запуска.'
  ],
  'notebook.noCell': ['No cell has this id.', 'Нет ячейки с таким идентификатором.'],
  'notebook.noOutput': ['That cell has no output to read.', 'У этой ячейки нет результата, который можно прочитать.'],
  'notebook.needsRows': [
    'This cell works on rows, and none come before it. Put an extract cell above it, or name one in `input`.',
    'Эта ячейка работает со строками, а перед ней их нет. Поставьте выше ячейку extract или укажите её в `input`.'
  ],
  'notebook.needsContent': [
    'This cell reads a reply or a file, and none comes before it. Put a request or file cell above it, or name one in `input`.',
    'Эта ячейка читает ответ или файл, а перед ней их нет. Поставьте выше ячейку request или file либо укажите её в `input`.'
  ],
  'notebook.notFound': ['This workspace has no notebook {id}.', 'В этом пространстве нет блокнота {id}.'],

  'request.badUrl': [
    'The address must start with http:// or https:// and a host, with no password or placeholder before the path.',
    'Адрес должен начинаться с http:// или https:// и имени сервера, без пароля и подстановок до начала пути.'
  ],
  'request.badHeader': [
    'The header {name} has a line break or a character outside ASCII, which HTTP cannot carry. Remove it, or encode it as the service expects.',
    'В заголовке {name} есть перевод строки или символ вне ASCII, например русская буква: HTTP их не передаёт. Уберите его или закодируйте так, как ждёт сервис.'
  ],
  'request.unusedParameter': [
    'The parameter {name} has no placeholder in the {place}. Write its name there in double curly brackets.',
    'Для параметра {name} нет подстановки в {place}. Запишите там его имя в двойных фигурных скобках.'
  ],
  'request.bodyNotAllowed': ['A {method} request cannot have a body.', 'У запроса {method} не может быть тела.'],
  'request.soapVersion': [
    'A SOAP {version} request needs a body with an envelope in the namespace {namespace}.',
    'Запросу SOAP {version} нужно тело с конвертом в пространстве имён {namespace}.'
  ],
  'file.missing': [
    'No file was given. Choose one in the cell or, on the command line, add --file {id}=PATH.',
    'Файл не задан. Выберите его в ячейке или добавьте в командной строке --file {id}=ПУТЬ.'
  ],
  'extract.noRows': ['The path {path} finds no rows.', 'По пути {path} строк не найдено.'],
  'extract.documentSays': ['{cause} The document says: “{text}”.', '{cause} В документе написано: «{text}».'],
  'extract.absentPath': [
    'The path {path} finds nothing in any row, so “{field}” is empty in all of them. Correct the path, or tick the field in the reply.',
    'Путь {path} ничего не находит ни в одной строке, поэтому поле «{field}» везде пусто. Исправьте путь или отметьте поле в ответе.'
  ],
  'extract.absentField': [
    'No row has the field “{field}”, so it is empty in all of them. Check its path.',
    'Поля «{field}» нет ни в одной строке, поэтому оно везде пусто. Проверьте его путь.'
  ],
  'rename.taken': ['Two fields would be called “{name}”.', 'Два поля получат одно имя «{name}».'],
  // Stored runs may hold this code.
  'lookup.several': [
    '{count} rows of {table} match “{key}”. Match on more attributes.',
    'В таблице {table} со значением «{key}» совпадает строк: {count}. Сопоставляйте по большему числу атрибутов.'
  ],
  'save.notKey': [
    '{key} is not a key of {table}. Its keys: {known}.',
    '{key} — не ключ таблицы {table}. Её ключи: {known}.'
  ],
  'save.keyNotMapped': ['The key attribute {name} must be in `map`.', 'Атрибут ключа {name} должен быть в `map`.'],
  'save.conflict': [
    'Row {other} has the same key and a different {field}. Remove one of them.',
    'У строки {other} тот же ключ, но другое значение {field}. Уберите одну из них.'
  ],
  'save.keyTaken': ['Another row already has the key {key}.', 'Строка с ключом {key} уже есть.'],
  'save.rejected': ['{cause} Nothing from this save was written.', '{cause} Из этого сохранения ничего не записано.'],
  'save.badRow': ['Row {row} ({key}): {cause}', 'Строка {row} ({key}): {cause}']
} as const satisfies Phrases;
