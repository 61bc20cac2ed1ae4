import { flowForms } from './flow-forms';
import type { Dictionary } from './message';

export const flow = {
  ...flowForms,
  'flow.unreachable': [
    'No way leads to this cell, so it never runs. Point another cell at it, or remove it.',
    'К этой ячейке не ведёт ни один переход, поэтому она не выполняется. Направьте на неё другую ячейку или удалите её.'
  ],
  'flow.noWayOut': [
    'This cell is in a loop with no way out. Add a branch that leaves it.',
    'Эта ячейка находится в цикле без выхода. Добавьте ветвление, которое из него выходит.'
  ],
  'variable.taken': [
    'A parameter or another variable is already called {name}. Give this one another name.',
    'Имя {name} уже занято параметром или другой переменной. Дайте этой переменной другое.'
  ],
  'variable.notInLibrary': [
    'The library has no variable {name}. Add it there, or declare it in this notebook.',
    'В библиотеке нет переменной {name}. Добавьте её туда или объявите в этом блокноте.'
  ],
  'set.notCountable': [
    'Only a number or a date can be incremented, and this is {type}. Set it with a formula instead.',
    'Увеличить можно только число или дату, а здесь {type}. Задайте значение формулой.'
  ],
  'set.noStep': ['The amount to add is empty. Check its formula.', 'Величина шага пуста. Проверьте её формулу.'],
  'set.noDate': [
    'An empty date cannot be incremented. Give the variable a default.',
    'Пустую дату нельзя увеличить. Задайте переменной значение по умолчанию.'
  ],
  'set.noField': ['Choose the field to take the value from.', 'Выберите поле, из которого взять значение.'],
  'set.cannotTake': [
    'There is no {take} of this field, which is {type}. Choose another field.',
    'Для этого поля нельзя взять {take}: его тип — {type}. Выберите другое поле.'
  ],
  'each.done': ['{count} {count|turn|turns}', '{count} {count|проход|прохода|проходов}'],
  'each.first': ['Turn 1 of {count}', 'Проход 1 из {count}'],
  'each.noBody': [
    'This loop has no cells to run. Choose the first cell of its body.',
    'В этом цикле нет ячеек. Выберите первую ячейку его тела.'
  ],
  'each.nameTaken': [
    'The name {name} is taken by a parameter, a variable or an outer loop. Give this loop another name in `as`.',
    'Имя {name} занято параметром, переменной или внешним циклом. Задайте этому циклу другое имя в `as`.'
  ],
  'each.noDay': ['The day is empty. Check its formula.', 'День не задан. Проверьте формулу.'],
  'each.tooManyDays': [
    'From {from} to {to} there are more than {limit} days. Check the dates.',
    'С {from} по {to} больше {limit} дней. Проверьте даты.'
  ],
  'each.twoShapes': [
    'A loop needs the same fields on every way to this cell. Name one cell as its input.',
    'Циклу нужны одни и те же поля на всех путях к этой ячейке. Укажите одну ячейку как её вход.'
  ],
  'each.collectOutside': [
    'The cell {id} is not in this loop’s body, so its rows cannot be collected. Choose one that is.',
    'Ячейка {id} не входит в тело этого цикла, поэтому её строки нельзя собрать. Выберите ячейку из тела.'
  ],
  'each.collectRows': [
    'The loop collects this cell, which gives no rows. Collect the cell that reads it.',
    'Цикл собирает результат этой ячейки, но она не даёт строк. Собирайте ячейку, которая её читает.'
  ],
  'each.serialTable': [
    'The turns go one at a time, because they read the table {table}, which they also write.',
    'Проходы идут по одному: они читают таблицу {table}, в которую сами пишут.'
  ],
  'each.serialVariable': [
    'The turns go one at a time, because they change {name}.',
    'Проходы идут по одному: они меняют {name}.'
  ],
  'each.serialWait': [
    'The turns go one at a time, because they have a wait cell.',
    'Проходы идут по одному: в них есть ячейка ожидания.'
  ],
  'callee.missing': [
    'There is no notebook {id}. Choose another, or import it.',
    'Блокнота {id} нет. Выберите другой или импортируйте его.'
  ],
  'callee.cycle': [
    'A notebook cannot call itself, even through others: {chain}. Remove one of these calls.',
    'Блокнот не может вызывать себя, даже через другие: {chain}. Уберите один из этих вызовов.'
  ],
  'callee.tooDeep': [
    'Calls may go {limit} notebooks deep. Merge some of them.',
    'Глубина вызовов — не больше {limit} блокнотов. Объедините некоторые из них.'
  ],
  'callee.needs': [
    '“{notebook}” needs the parameter {name}. Give it a value.',
    'Блокноту «{notebook}» нужен параметр {name}. Задайте его значение.'
  ],
  'callee.refused': [
    '“{notebook}” refused its parameters. {cause}',
    'Блокнот «{notebook}» не принял параметры. {cause}'
  ],
  'callee.with': ['{notebook}: {parameters}', '{notebook}: {parameters}'],
  'wait.oneThing': [
    'Choose one thing to wait for: `seconds`, `until` or `table`.',
    'Выберите что-то одно: `seconds`, `until` или `table`.'
  ],
  'wait.timeoutAlone': [
    'Only a wait for a table has a `timeout`. Remove it.',
    '`timeout` бывает только у ожидания таблицы. Уберите его.'
  ],
  'wait.noMoment': ['The moment is empty. Check its formula.', 'Момент не задан. Проверьте формулу.'],
  'wait.forTime': ['Waiting for {seconds} s', 'Ожидание: {seconds} с'],
  'wait.forTable': ['Waiting for a change in {table}', 'Ожидание изменений в таблице {table}'],
  'wait.waited': ['Waited {seconds} s', 'Ожидание заняло {seconds} с'],
  'wait.changed': ['{table} has changed', 'Таблица {table} изменилась'],
  'wait.timeout': [
    'The table {table} did not change in {seconds} s. Check what should write it, or raise the timeout.',
    'Таблица {table} не изменилась за {seconds} с. Проверьте, что должно в неё писать, или увеличьте время ожидания.'
  ],
  'fail.plain': ['The notebook ends here as failed.', 'Здесь блокнот завершается с ошибкой.']
} as const satisfies Dictionary;
