import { showFailure, startSite } from './shell/site.js';
import { stressDemo } from './stress/demo.js';

startSite([stressDemo]).catch(showFailure);
