import { editorDemo } from './editor/demo.js';
import { showFailure, startSite } from './shell/site.js';
import { stressDemo } from './stress/demo.js';

startSite([stressDemo, editorDemo]).catch(showFailure);
