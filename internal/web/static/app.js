import { handleForms } from "./forms.js";
import { handleKeys } from "./keys.js";
import { stayLive } from "./live.js";
import { handleComments } from "./review.js";
import { handleSettings } from "./settings.js";

if (document.getElementById("app")) {
  handleForms();
  handleKeys();
  handleSettings();
  handleComments();
  stayLive();
}
