import type { Dictionary } from './message';

const SYNOPSIS = `  loadbook run NOTEBOOK [--set NAME=VALUE]... [--file CELL=PATH]... [--workspace FILE]
                        [--route FROM=TO]... [--sample] [--export TABLE | --print CELL]
  loadbook serve [--port N] [--allow ORIGIN]... [--route FROM=TO]... [--host ADDRESS] [--origin ORIGIN]...`;

export const cli = {
  'cli.usage': [
    `Usage:\n${SYNOPSIS}\n\nNOTEBOOK is a YAML file, or one of the examples: {examples}.`,
    `Использование:\n${SYNOPSIS}\n\nNOTEBOOK — файл YAML или один из примеров: {examples}.`
  ],
  'cli.unknownArgument': [
    'This command does not take “{word}”. See loadbook --help.',
    'Эта команда не принимает «{word}». См. loadbook --help.'
  ],
  'cli.needsValue': ['{option} needs a value. See loadbook --help.', '{option} требует значения. См. loadbook --help.'],
  'cli.noValue': ['{option} takes no value.', '{option} не принимает значения.'],
  'cli.repeated': ['Give {option} only once.', 'Укажите {option} только один раз.'],
  'cli.noNotebook': [
    'There is no file {name}, and no such example. The examples are: {examples}.',
    'Нет ни файла {name}, ни такого примера. Примеры: {examples}.'
  ],
  'cli.oneNotebook': [
    'Name one notebook: a YAML file, or one of {examples}.',
    'Укажите один блокнот: файл YAML или один из {examples}.'
  ],
  'cli.pair': ['{option} takes {shape}, not “{value}”.', '{option} принимает {shape}, а не «{value}».'],
  'cli.twice': ['{option} gives {name} twice.', 'В {option} дважды указано {name}.'],
  'cli.notOrigin': [
    '“{value}” is not an origin. Write a scheme and a host with no path, such as https://www.cbr.ru.',
    '«{value}» — не источник. Укажите схему и сервер без пути, например https://www.cbr.ru.'
  ],
  'cli.exportOrPrint': ['Give --export or --print, not both.', 'Укажите либо --export, либо --print.'],
  'cli.cannotRead': ['Cannot read {path} ({detail}).', 'Не удаётся прочитать {path} ({detail}).'],
  'cli.noCell': [
    '{option}: “{id}” is not one of its cells here: {known}.',
    '{option}: «{id}» нет среди подходящих ячеек: {known}.'
  ],
  'cli.neverRan': [
    'The cell {id} did not run, so it has nothing to print.',
    'Ячейка {id} не выполнялась, выводить нечего.'
  ],
  'cli.notSample': [
    '{path} is a real workspace, so --sample is refused: made-up rates must not mix with real ones. Name another file.',
    '{path} — настоящее пространство, поэтому --sample отклонён: вымышленные курсы не должны смешиваться с настоящими. Укажите другой файл.'
  ],
  'cli.sample': ['SAMPLE: the replies are made up.', 'SAMPLE: ответы вымышлены.'],
  'cli.warning': ['Warning: {cause}', 'Предупреждение: {cause}'],
  'cli.error': ['Error: {cause}', 'Ошибка: {cause}'],
  'cli.total': ['{cell}, in all: {counts}', '{cell}, всего: {counts}'],
  'cli.badPort': ['--port takes a number from 0 to 65535.', '--port принимает число от 0 до 65535.'],
  'cli.portTaken': [
    'Port {port} is in use. Stop what is using it. --port picks another, but the browser keeps data for each address apart, so there you would see an empty workspace.',
    'Порт {port} занят. Остановите то, что его занимает. Другой порт задаёт --port, но браузер хранит данные каждого адреса отдельно, и там пространство будет пустым.'
  ],
  'cli.cannotListen': ['Cannot listen on {host}:{port} ({detail}).', 'Не удаётся слушать {host}:{port} ({detail}).'],
  'cli.needsToken': [
    'Off loopback the proxy needs a token. Set LOADBOOK_PROXY_TOKEN to a secret of at least {length} characters.',
    'Вне loopback прокси нужен токен. Задайте в LOADBOOK_PROXY_TOKEN секрет длиной от {length} символов.'
  ],
  'cli.serving': ['Loadbook is at {address}', 'Loadbook открыт по адресу {address}']
} as const satisfies Dictionary;
