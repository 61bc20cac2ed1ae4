import { EXAMPLES } from '$lib/examples';
import { message } from '$lib/messages/message';
import { reasonOf } from '$lib/model/error';
import { tell, worded } from './terminal';

const [command, ...args] = process.argv.slice(2);
const usage = message('cli.usage', { examples: [...EXAMPLES.keys()].join(', ') });

try {
  if ([command, ...args].some((word) => word === '--help' || word === '-h')) console.log(worded(usage));
  else if (command === 'run') process.exitCode = (await (await import('./run')).run(args)) ? 0 : 1;
  else if (command === 'serve') await (await import('./serve')).serve(args);
  else {
    tell(usage);
    process.exitCode = 2;
  }
} catch (error) {
  tell(message('cli.error', { cause: reasonOf(error) }));
  process.exitCode = 1;
}
