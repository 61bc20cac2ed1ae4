import type { Dictionary } from './message';

export const run = {
  'run.running': ['Running', 'Выполняется'],
  'run.succeeded': ['Succeeded', 'Успешно'],
  'run.failed': ['Failed', 'Ошибка'],
  'run.cancelled': ['Cancelled', 'Отменён'],
  'run.interrupted': ['Interrupted', 'Прерван'],
  'run.ceiling': [
    'The run was stopped after {limit} cells: its loop seems to have no end. Check the branch’s condition, or raise the notebook’s maxCells.',
    'Запуск остановлен после {limit} ячеек: похоже, цикл бесконечен. Проверьте условие ветвления или увеличьте maxCells блокнота.'
  ],
  'run.refused': ['The run was not started. {cause}', 'Запуск не начат. {cause}'],
  'run.recovered': ['{cause} The run went on at {next}.', '{cause} Запуск продолжен с {next}.'],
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
    'Новых: {new}, изменено: {changed}, без изменений: {unchanged}, повторов: {duplicate}'
  ],
  'log.branch': ['Go to {next}', 'Переход к {next}'],
  'log.noCase': ['No condition holds', 'Ни одно условие не выполнено'],
  'log.set': ['{parameters}', '{parameters}']
} as const satisfies Dictionary;
