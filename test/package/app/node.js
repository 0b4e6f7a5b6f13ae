import { play } from './game.js';

console.log(JSON.stringify([await play('wasm'), await play('js')]));
