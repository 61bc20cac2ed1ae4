import type { Phrases } from './phrases';

export const run = {
  'run.running': ['Running', 'Выполняется'],
  'run.succeeded': ['Succeeded', 'Успешно'],
  'run.succeededRecovered': ['Recovered', 'Успешно после сбоя'],
  'run.failed': ['Failed', 'Ошибка'],
  'run.cancelled': ['Cancelled', 'Отменён'],
  'run.interrupted': ['Interrupted', 'Прерван'],
  'run.ceiling': [
    'The run was stopped after {limit} cells: its loop seems to have no end. Check the branch’s condition, or raise the notebook’s maxCells.',
    'Запуск остановлен после {limit} ячеек: похоже, цикл бесконечен. Проверьте условие ветвления или увеличьте maxCells блокнота.'
  ],
  'run.refused': ['The run was not started. {cause}', 'Запуск не начат. {cause}'],
  'run.recovered': ['{cause} The run went on at {next}.', '{cause} Запуск продолжен, далее: {next}.'],
  'run.retrying': [
    '{cause} Retry {retry} of {count} in {seconds} s.',
    '{cause} Повтор {retry} из {count} через {seconds} с.'
  ],
  'run.notRetried': [
    'The cell was not retried, because this call may have taken effect: {what}.',
    'Ячейка не выполнялась повторно, потому что этот вызов мог сработать: {what}.'
  ],
  'run.intent': ['{what} (cell “{name}”, {details})', '{what} (ячейка «{name}», {details})'],
  'run.verbatim': ['{text}', '{text}'],
  'run.inCallee': ['In “{notebook}”: {cause}', 'В блокноте «{notebook}»: {cause}'],
  'resume.noRun': [
    'This run is not in the workspace any more. Start a new one.',
    'Этого запуска больше нет в рабочем пространстве. Начните новый.'
  ],
  'resume.running': ['This run is still going.', 'Этот запуск ещё выполняется.'],
  'resume.finished': ['This run has nothing left to do.', 'В этом запуске больше нечего выполнять.'],
  'resume.undone': [
    'This run was undone, so going on would leave a hole. Start a new one.',
    'Этот запуск откатили, поэтому продолжение оставило бы пропуск. Начните новый.'
  ],
  'resume.replay': [
    'A replay is not resumed. Replay the rejected rows again.',
    'Повторную обработку нельзя продолжить. Запустите её для отклонённых строк заново.'
  ],
  'resume.inDoubt': [
    'The run stopped during a call that may have taken effect: {what}. Check whether it did, then choose to repeat it or not.',
    'Запуск остановился во время вызова, который мог сработать: {what}. Проверьте это и выберите, повторять ли его.'
  ],
  'resume.inDoubtNeeded': [
    'The run stopped during a call that may have taken effect: {what}. Later cells need its reply, so the run can go on only by making the call again. Check first that this is safe.',
    'Запуск остановился во время вызова, который мог сработать: {what}. Следующим ячейкам нужен ответ на него, поэтому продолжить можно, только повторив вызов. Сначала проверьте, что это безопасно.'
  ],
  'resume.cannotSkip': [
    'The next cells need the reply of this call, so it cannot be skipped: {what}. Repeat it, or start a new run.',
    'Следующим ячейкам нужен ответ на этот вызов, поэтому его нельзя пропустить: {what}. Повторите его или начните новый запуск.'
  ],
  'log.resumed': ['Resumed. {parameters}', 'Запуск продолжен. {parameters}'],
  'log.output': ['Output: {text}', 'Результат: {text}'],
  'log.outputRows': [
    'Output, {count} {count|row|rows}:\n{text}',
    'Результат, {count} {count|строка|строки|строк}:\n{text}'
  ],
  'log.started': ['Started. {parameters}', 'Запуск начат. {parameters}'],
  'log.ended': ['{status}.', '{status}.'],
  'log.full': [
    'The log has reached {limit} entries of this kind, and keeps no more of them.',
    'В журнале уже {limit} записей этого вида; остальные не сохраняются.'
  ],
  'log.sending': ['{method} {url}', '{method} {url}'],
  'log.body': ['Body: {text}', 'Тело: {text}'],
  'log.replied': ['Status {status}, {size} {size|byte|bytes}', 'Статус {status}, {size} {size|байт|байта|байт}'],
  'log.file': ['{name}, {size} {size|byte|bytes}', '{name}, {size} {size|байт|байта|байт}'],
  'log.rows': ['{count} {count|row|rows}', '{count} {count|строка|строки|строк}'],
  'log.rowsInOut': ['{rowsIn} {rowsIn|row|rows} in, {rowsOut} out', 'Строк на входе: {rowsIn}, на выходе: {rowsOut}'],
  'log.saved': [
    '{new} new, {changed} changed, {unchanged} unchanged, {duplicate} duplicate',
    'Новых: {new}, изменено: {changed}, без изменений: {unchanged}, дублей: {duplicate}'
  ],
  'log.branch': ['Go to {next}', 'Далее: {next}'],
  'log.noCase': ['No condition holds', 'Ни одно условие не выполнено'],
  'log.set': ['{parameters}', '{parameters}']
} as const satisfies Phrases;
