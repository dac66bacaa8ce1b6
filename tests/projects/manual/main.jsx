// The test copies both components, and Vite's configuration, out of docs/embedding.md.

import { createRoot } from 'react-dom/client';
import { createApp } from 'vue';
import ReactCampfire from './Campfire.jsx';
import VueCampfire from './Campfire.vue';

createRoot(document.querySelector('#react')).render(<ReactCampfire />);
createApp(VueCampfire).mount('#vue');
