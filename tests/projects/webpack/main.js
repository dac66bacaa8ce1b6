import 'sparkyard';
import fire from 'sparkyard/effects/fire.json';
import square from '../square.json';

const element = document.querySelector('sparkyard-effect');
const button = document.querySelector('button');
let loads = 0;
element.effect = square;
element.addEventListener('load', () => button.replaceChildren(`${fire.name} ${++loads}`));
button.addEventListener('click', () => element.setAttribute('knob-tint', 'lime'));
