import { play } from './game.js';
import { playThrong } from './throng.js';

console.log(JSON.stringify([await play('wasm'), await play('js'), await playThrong(1), await playThrong(2)]));
