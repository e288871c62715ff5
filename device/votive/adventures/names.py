"""What sections are called, and the words that mark a secret: a line for each of our languages."""

import re
import unicodedata
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["opening", "goal", "warnings", "places", "characters", "foes", "notes", ""]
PUBLIC: tuple[Kind, ...] = ("opening", "goal", "warnings", "places", "characters")

# Patterns for a whole heading, in lower case and without accents or a leading article.
_NAMES: dict[Kind, str] = {
    "opening": """opening(?: text| scene)?|intro(?:duction)?|prologue|premise|read (?:aloud|out)
        einstieg|einleitung|einfuhrung|eroffnung|prolog|vorlesetext|zum vorlesen
        introduccion|apertura|prologo|(?:para )?leer en voz alta
        ouverture|a lire a (?:voix haute|haute voix)
        introduzione|da leggere ad alta voce
        wstep|wprowadzenie|otwarcie
        abertura|introducao|(?:para )?ler em voz alta
        вступление|введение|пролог""",
    "goal": """(?:your |our )?(?:goal|objective|mission|aim)s?
        (?:euer )?(?:ziele?|auftrag)
        objetivos?|mision
        (?:votre )?(?:objectifs?|but)
        (?:vostro )?(?:obiettiv[oi]|missione|scopo)
        (?:wasz )?cele?|misja
        objetivo de voces|missao
        (?:ваша )?цел[ьи]|задача|миссия""",
    "warnings": """(?:content |trigger )?warnings?|content notes?|[ct]ws?
        (?:inhalts|trigger)?warnung(?:en)?|inhaltshinweise
        (?:advertencias?|avisos?)(?: de contenido)?
        avertissements?(?: de contenu)?
        avvertenze(?: sui contenuti)?|avvertimenti
        ostrzezeni[ae](?: o tresci)?
        (?:avisos?|alertas?) de (?:conteudo|gatilho)
        предупреждени[яе]|триггеры""",
    "places": """places?|locations?|areas(?: of note)?
        orte|schauplatze
        lugares|localizaciones
        lieux
        luoghi
        miejsca|lokacje
        locais
        места|локации""",
    "characters": """(?:(?:ready ?made|pre ?made|pre ?generated|player) )?characters|pre ?gens|pcs
        (?:fertige |vorgefertigte |spieler)?(?:figuren|charaktere)
        personajes(?: pregenerados| jugadores)?|pregenerados
        personnages(?: pre ?tires| joueurs)?|pre ?tires
        personaggi(?: pronti| pregenerati| giocanti)?|pregenerati
        (?:gotowe )?postacie?
        personagens(?: prontos| pre ?gerados)?
        (?:готовые )?персонажи|прегены""",
    "foes": """foes?|enem(?:y|ies)|monsters?|adversar(?:y|ies)|antagonists?|villains?|threats
        gegner|feinde|enemigos|adversaires|ennemis|nemici|przeciwnicy|wrogowie|inimigos|противники|враги""",
    "notes": """[gd]m(?: s)? notes?|sl notizen|notas del dj|notes du mj|note del gm|notatki mg
        notas do mestre|заметки мастера""",
}
_ARTICLE = "(?:(?:the|der|die|das|el|los|las|le|la|les|l|il|i|o|os|a) )?"

# No story that is read aloud has these words.
_THE_GM = r"""(?-i:[GD]Ms?)|[gd]\.m|gm(?:['’]?s)?\W?notes?|(?:game|dungeon)\W?masters?|spoilers?|🔒
    do(?: not|n['’]?t) (?:read (?:this |it )?(?:aloud|out)|tell the players)|not for (?:the )?players
    spielleit\w+|nicht vorlesen
    director de juego
    (?:ma[iî]tre|meneur) d[eu] jeu
    mistrz\w* gry
    mestre d[eo] jogo
    для (?:мастера|ведущего)"""
# A story may have these, but not as a label.
_SECRETS = """secrets?|secretly|hidden|private|twists?|truth|really|background|backstory|solution|notes?|[gd]m
    keeper['’]?s? (?:only|info\\w*)|for the (?:keeper|narrator|referee)|narrator|referee|(?-i:MC|SL|MJ|MG)
    geheim\\w*|verborgen\\w*|versteckt\\w*|wahrheit|wendung|hintergrund|notiz\\w*|hinweis\\w*|meister\\w*
    secret[oa]s?|ocult[oa]s?|verdad|giro|trasfondo|notas?|m[aá]ster|narrador|(?:d?el|al) dj|dj(?=:)
    secr[eè]tes?|cach[ée]e?s?|v[ée]rit[ée]|r[ée]v[ée]lation
    segret[oiae]|nascost[oiae]|verit[aà]|colpo di scena|narratore
    sekret\\w*|tajemnic\\w*|tajne|ukryt\\w+|prawda|notatk\\w+|uwag[ai]
    segredos?|verdade|reviravolta|mestre
    секрет\\w*|тайн\\w+|скрыт\\w+|правда|спойлер\\w*|заметк\\w+|примечани\\w+|мастер[ау]?|ведущему|[гд]м"""


def any_of(lines: str) -> str:
    """One pattern for those that stand on these lines."""
    return "(?:" + "|".join(line.strip() for line in lines.splitlines()) + ")"


# Patterns for a whole heading or label, with its accents or without.
MUSIC = any_of("""(?:background |the )?music|soundtrack|playlist
    (?:hintergrund)?musik
    m[uú]sicas?|banda sonora|trilha sonora|colonna sonora
    musiques?|bande[- ]son
    muzyka
    музыка|саундтрек""")
SOUNDS = any_of("""sounds?|sound (?:effects?|cues?)|sfx
    ger(?:ä|ae?)usche?|kl(?:ä|ae?)nge|soundeffekte?
    sonidos?|efectos (?:de sonido|sonoros)
    sons?|bruitages?|effets sonores
    suon[oi]|effetti sonori
    d[zź]wi[eę]ki?|efekty d[zź]wi[eę]kowe
    som|efeitos sonoros
    звуки?|звуковые эффекты""")
SILENCE = any_of("silence|none|no music|stille|sil[eê]ncio|silenzio|cisza|тишина")
THE_GM = rf"(?<!\w){any_of(_THE_GM)}(?!\w)"
SECRET_WORD = rf"(?:{THE_GM}|\b{any_of(_SECRETS)}\b)"


def kind_of(heading: str) -> Kind:
    """Case, accents, punctuation and numbering make no difference. Any other word does."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", heading.casefold()))
    words = " ".join(re.findall(r"[^\W\d_]+|🔒", letters))
    return next((kind for kind, names in _NAMES.items() if re.fullmatch(_ARTICLE + any_of(names), words)), "")
