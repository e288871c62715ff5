"""Every feature that a device has. A new one is one line here."""

from votive.core.language import Message
from votive.features import (
    controllers,
    keepsake,
    lights,
    night,
    notify,
    oled,
    pace,
    phones,
    pico,
    pins,
    power,
    read_aloud,
    service,
    sound,
    stick,
    story,
    wifi,
    window,
)
from votive.features.adventures import Adventures
from votive.features.autosave import Autosave
from votive.features.deadlines import Deadlines
from votive.features.due_notes import DueNotes
from votive.features.ending import Ending
from votive.features.feature import Feature
from votive.features.lantern import Lantern
from votive.features.missing_fonts import MissingFonts
from votive.features.new_limits import NewLimits
from votive.features.staging import Staging
from votive.features.surfacing import SurfacingTruths

# They are built and stepped in this order. So the screen is shown a change first, and phones nearly last.
FEATURES = (
    window.FEATURE,
    read_aloud.FEATURE,
    night.FEATURE,
    pace.FEATURE,
    # Translators: Each of these names a part of the device, in the notice that it could not start.
    Feature(Message("The turns' timer"), Deadlines),
    # Translators: The pacing of rolls and scenes on the screen.
    Feature(Message("The staging"), Staging),
    Feature(Message("The lantern"), Lantern),
    Feature(Message("Truths so far"), SurfacingTruths),
    Feature(Message("Adventures"), Adventures),
    Feature(Message("GM notes"), DueNotes),
    Feature(Message("Lines and veils"), NewLimits),
    Feature(Message("The check for fonts"), MissingFonts),
    Feature(Message("Saving"), Autosave),
    controllers.FEATURE,
    pins.FEATURE,
    oled.FEATURE,
    service.FEATURE,
    sound.FEATURE,
    story.FEATURE,
    Feature(Message("The ending"), Ending),
    power.FEATURE,
    keepsake.FEATURE,
    stick.FEATURE,
    pico.FEATURE,
    lights.FEATURE,
    notify.FEATURE,
    phones.FEATURE,
    wifi.FEATURE,
)
