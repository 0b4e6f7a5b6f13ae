export { attach } from './memory';
export { findNeighbours } from './neighbours';
export { chooseVelocities } from './scoring';
