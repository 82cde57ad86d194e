"""What each DC looks like for each skill, to help a player choose one."""

from rolls.skills import DCS

_TASKS = {
    "arcana": (
        "Light a candle from across the room",
        "Read another caster's spellbook",
        "Unpick a ward without waking its maker",
        "Call a storm out of a clear sky",
        "Bind a demon with a name half remembered",
        "Turn back the last hour",
    ),
    "athletics": (
        "Climb an orchard wall",
        "Swim a river in your boots",
        "Leap an alley, roof to roof",
        "Hold a portcullis while the others crawl under",
        "Climb an ice cliff with a friend on your back",
        "Outrun an avalanche",
    ),
    "dungeoneering": (
        "Notice a draught behind a tapestry",
        "Find a pressure plate before your foot does",
        "Jam a scything blade between swings",
        "Map a maze whose walls move",
        "Read a dead language from one inscription",
        "Cross a lich's tomb in the dark and spring nothing",
    ),
    "lore": (
        "Name the lord by his banner",
        "Price a gem to within a few coins",
        "Spot the forged clause in a charter",
        "Trace a lost heir through three dynasties",
        "Place a drowned city from a nursery rhyme",
        "Recall the name that a god had erased",
    ),
    "speechcraft": (
        "Haggle a fair price for a room",
        "Talk your way past a bored guard",
        "Get a witness to break a promise",
        "Turn a mob with the rope already in hand",
        "End a blood feud over one dinner",
        "Persuade Death to call again next year",
    ),
    "survival": (
        "Start a fire in drizzle",
        "Track a deer over dry ground",
        "Set a broken leg on a mountainside",
        "Calm a bear that has cubs behind her",
        "Lead a caravan over a desert with no wells",
        "Nurse a whole town through the plague",
    ),
    "thievery": (
        "Slip the latch on a shutter",
        "Lift a purse at the market",
        "Pick a jeweller's strongbox",
        "Cross a lit hall behind two sentries",
        "Take the ring off the hand that you are shaking",
        "Steal the egg from under a waking dragon",
    ),
}

EXAMPLE_TASKS = {skill: dict(zip(DCS, tasks, strict=True)) for skill, tasks in _TASKS.items()}
