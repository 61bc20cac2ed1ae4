import { LANGUAGES } from '$lib/messages/message';
import { learn } from '$lib/messages/wording';

await Promise.all(LANGUAGES.map(learn));
