// Lets a message suggest `node <this folder>/stoa …` to someone who has no `stoa` on their PATH.
import './launch.cjs';
