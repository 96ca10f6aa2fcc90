"""The usual skills, each with its other names. Any other field can be a skill too."""

SKILLS = {
    "athletics": ("agility", "fitness"),
    "bluff": ("deception", "fast-talk", "lying"),
    "botany": ("gardening", "horticulture"),
    "brawling": ("brawl", "fighting", "melee"),
    "fencing": ("swords", "swordplay"),
    "mechanics": ("engines", "engineering", "machinery", "repair"),
    "medicine": ("doctoring", "first-aid", "healing"),
    "notice": ("search", "observation", "perception", "spot"),
    "occult": ("lore", "folklore", "occultism"),
    "persuasion": ("charm", "diplomacy", "persuade"),
    "sanity": ("composure", "nerve", "willpower"),
    "scholarship": ("academics", "research"),
    "shooting": ("firearms", "guns", "marksmanship"),
    "stealth": ("sneak", "sneaking"),
    "toughness": ("endurance", "fortitude"),
}
