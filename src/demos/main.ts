import { doorsDemo } from './doors/demo.js';
import { economyDemo } from './economy/demo.js';
import { editorDemo } from './editor/demo.js';
import { hordeDemo } from './horde/demo.js';
import { rtsDemo } from './rts/demo.js';
import { showFailure, startSite } from './shell/site.js';
import { stressDemo } from './stress/demo.js';

startSite([stressDemo, rtsDemo, hordeDemo, economyDemo, doorsDemo, editorDemo]).catch(showFailure);
