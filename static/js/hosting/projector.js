import { follow } from "./live.js";
import { patch } from "./patch.js";

follow((fresh) => patch(document.getElementById("live"), fresh, () => {}));
