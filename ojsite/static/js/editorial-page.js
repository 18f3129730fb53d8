import { renderMaths } from "./maths.js";

renderMaths(document.getElementById("editorial"));
