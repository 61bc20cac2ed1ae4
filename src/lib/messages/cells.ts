import type { Dictionary } from './message';

export const cells = {
  'page.calls': ['Calls {origins}', 'Обращается к {origins}'],
  'page.imitates': ['A stand-in answers for {origins}', 'Вместо {origins} отвечает имитация'],
  'page.writes': ['Saves to {tables}', 'Сохраняет в: {tables}'],
  'page.timeZone': ['Time zone {timeZone}', 'Часовой пояс {timeZone}'],
  'page.run': ['Run', 'Запустить'],
  'page.cancelling': ['Cancelling…', 'Отмена…'],
  'page.neverRun': [
    'Not run yet. Nothing is sent or saved until you press Run.',
    'Ещё не запускался. До нажатия «Запустить» ничего не отправляется и не сохраняется.'
  ],
  'page.hasProblems': [
    'A cell below has a mistake. Mend it in the file, and open the file again.',
    'В одной из ячеек ниже ошибка. Исправьте её в файле и откройте файл снова.'
  ],
  'page.turn': ['{value} · {turn} of {turns}', '{value} · {turn} из {turns}'],
  'page.elsewhere': ['Running in another tab', 'Выполняется в другой вкладке'],
  'page.kept': [
    'What was saved stays. Run again to load the rest: no row will be doubled.',
    'Сохранённое осталось на месте. Запустите снова, чтобы загрузить остальное: строки не удвоятся.'
  ],
  'page.warnings': ['{count} {count|warning|warnings}', '{count} {count|предупреждение|предупреждения|предупреждений}'],
  'page.log': ['Log', 'Журнал'],
  'page.moreLog': ['Show more', 'Показать ещё'],
  'page.ms': ['{count} ms', '{count} мс'],
  'page.seconds': ['{count} s', '{count} с'],
  'page.minutes': ['{minutes} min {seconds} s', '{minutes} мин {seconds} с'],
  'page.times': [
    'Ran {count} {count|time|times}; the last output is shown',
    'Выполнений: {count}; показан последний результат'
  ],

  'kind.note': ['Note', 'Заметка'],
  'kind.request': ['Request', 'Запрос'],
  'kind.file': ['File', 'Файл'],
  'kind.extract': ['Extract', 'Извлечение'],
  'kind.transform': ['Transform', 'Преобразование'],
  'kind.save': ['Save', 'Сохранение'],
  'kind.branch': ['Branch', 'Ветвление'],
  'kind.read': ['Read a table', 'Чтение таблицы'],
  'kind.script': ['Script', 'Скрипт'],
  'kind.http': ['Send rows', 'Отправка строк'],
  'kind.notify': ['Notify', 'Уведомление'],
  'kind.table': ['Table', 'Таблица'],
  'kind.chart': ['Chart', 'График'],
  'kind.each': ['For each', 'Для каждого'],
  'kind.call': ['Call a notebook', 'Вызов блокнота'],
  'kind.wait': ['Wait', 'Ожидание'],
  'kind.fail': ['Fail', 'Ошибка'],
  'kind.set': ['Set', 'Присваивание'],

  'cell.request': ['Send {method} to `{url}`', 'Отправить {method} на `{url}`'],
  'cell.soap': ['Call `{operation}` at {host}', 'Вызвать `{operation}` на {host}'],
  'cell.file': ['Read a file from this computer', 'Прочитать файл с этого компьютера'],
  'cell.extract': ['Make a row of each `{rows}`', 'Сделать строку из каждого `{rows}`'],
  'cell.save': ['Add or update rows of {table}', 'Добавить или обновить строки таблицы «{table}»'],
  'cell.saveKey': ['{sentence}, matched by `{key}`', '{sentence} по ключу `{key}`'],
  'cell.case': ['Go to “{next}” when `{when}`', 'Перейти к «{next}», если `{when}`'],
  'cell.otherwise': ['Otherwise go to “{next}”', 'Иначе перейти к «{next}»'],
  'cell.otherwiseEnd': ['Otherwise end the run', 'Иначе завершить запуск'],
  'cell.set': ['Change the run’s parameters', 'Изменить параметры запуска'],
  'cell.then': ['Then go to “{next}”', 'Затем перейти к «{next}»'],
  'cell.thenEnd': ['Then end the run', 'Затем завершить запуск'],
  'cell.onError': ['On an error go to “{next}”', 'При ошибке перейти к «{next}»'],
  'cell.end': ['the end', 'конец'],
  'step.formula': ['Set `{field}` to `{value}`', 'Вычислить `{field}` как `{value}`'],
  'step.lookup': ['Look up `{field}` in {table} where `{match}`', 'Найти `{field}` в таблице «{table}», где `{match}`'],
  'step.filter': ['Keep rows where `{where}`', 'Оставить строки, где `{where}`'],
  'step.drop': ['Drop `{fields}`', 'Убрать `{fields}`'],
  'step.rename': ['Rename `{fields}`', 'Переименовать `{fields}`'],

  'output.sent': ['Request', 'Запрос'],
  'output.reply': ['Reply', 'Ответ'],
  'output.noReply': ['No reply came.', 'Ответа не было.'],
  'output.cut': ['Only the beginning is shown.', 'Показано только начало.'],
  'output.chooseFile': ['Choose a file…', 'Выбрать файл…'],
  'output.noFile': ['No file is chosen', 'Файл не выбран'],
  'output.new': ['New', 'Новые'],
  'output.changed': ['Changed', 'Изменены'],
  'output.unchanged': ['Unchanged', 'Без изменений'],
  'output.duplicate': ['Duplicate', 'Повторы']
} as const satisfies Dictionary;
