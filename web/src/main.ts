import { mountAddress } from "./ui/address.ts";
import { mountLoad } from "./ui/load.ts";
import { mountNotices } from "./ui/notice.ts";
import { mountShare } from "./ui/share.ts";
import { mountStage } from "./ui/stage.ts";
import { storedHistory } from "./ui/storage.ts";
import { mountTabs } from "./ui/tabs.ts";
import { mountToolbar } from "./ui/toolbar.ts";

const history = storedHistory();
mountNotices(history);
mountStage(history);
mountTabs(history);
mountToolbar(history);
mountShare(history);
mountLoad(history);
// Last, because the other parts must hear of a broken link.
mountAddress(history);
