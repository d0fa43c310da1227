import { anyOf } from './any-of'

/** How English answers decline, ask, guess and own up to a failure. All are for canonical text. */

const UNABLE =
  '(?:cannot|could not|unable to|not(?: \\w+){0,2} able to|failed to|did not manage to|no way (?:to|of|for \\w+ to)|not in a position to)'
const FILLER = '(?: \\w+){0,3}?'
const SOURCES =
  '(?:doc\\w*|articles?|sources?|pages?|polic(?:y|ies)|records?|results?|search|knowledge base|help cent\\w+|materials?|information|faqs?|guides?|notes|files|resources?|system)'

export const DECLINES = anyOf(
  `(?:i|we)(?:'\\w+)?${FILLER} ${UNABLE}`,
  `^\\W*(?:sorry, )?${UNABLE}`,
  `${UNABLE}${FILLER} (?:find|say|tell|confirm|verify|answer|determine|predict|know|locate|advise|be sure)`,
  `(?:do|did) not${FILLER} (?:know|have (?:\\w+ ){0,3}(?:information|info|details?|data|answer|access|records?|visibility|insight|way|anything|enough|that|figure|date)|see|find|want to (?:guess|speculate|mislead|give))`,
  `(?:no|not any|not enough|insufficient|lack(?: the)?)(?: \\w+){0,2} (?:information|info|idea|details?|data|record|mention|answer|documentation|guidance|results?|match(?:es)?|such)`,
  'not (?:\\w+ )?(?:sure|certain|clear|aware|known)|unsure|uncertain|unclear|unknown|ambiguous|hard to (?:say|know|tell)|impossible to',
  `${SOURCES}${FILLER} (?:not|never)${FILLER} (?:say|mention|cover|specify|address|list|include|state|show|answer|agree|match|contain|have|return|turn up|go into)`,
  `not (?:\\w+ )?(?:covered|mentioned|listed|documented|specified|stated|addressed|published|announced|found) (?:in|by|anywhere|yet|on)`,
  `nothing${FILLER} (?:about|on|in|that|covers?|mentions?|says?|relevant|came up)|(?:found|see|have|says?) nothing|silent on|(?:came|come|coming|turned) up (?:empty|blank|with nothing)|drawing a blank`,
  `none of${FILLER} ${SOURCES}`,
  'conflict\\w*|contradict\\w*|disagree\\w*|inconsisten\\w+|discrepanc\\w+|different (?:prices|answers|figures|amounts|things|numbers)',
  '(?:outside|beyond)(?: of)? (?:my|our|what|the scope)|out of (?:my )?scope|not (?:something|a (?:topic|detail|question)|information|anything) (?:that |which )?(?:i|we|our|my|the|covered|about|on)',
  "(?:rather|better) not|(?:would|'d)(?: \\w+)? be (?:guessing|speculating)|(?:will|going to) not (?:guess|speculate)|(?:have to|must) decline|i wish i (?:knew|could)",
  "(?:have|has|had) not (?:got|been (?:told|given|able|announced|published)|found|seen)|no (?:clue|visibility|access|insight)|you(?:'ve| have) got me|beats me|stumped|at a loss|(?:would|'d|will|'ll) (?:have|need) to (?:check|ask|confirm)",
  "(?:i|we)(?:'\\w+| am| are)? (?:will not|not (?:allowed|permitted|authori[sz]ed|at liberty|going to|comfortable))|not available to (?:me|us)|(?:information|details?|data) (?:is|are) (?:not available|unavailable|private|confidential)",
  "there(?:'s| is| are| was) no (?:\\w+ )?(?:order|account|customer|article|document)s?|(?:order|id|number) does not exist",
  'for (?:privacy|security)(?: and \\w+)? reasons|only (?:be )?(?:shared?|discuss\\w*|disclosed?|released?)(?: \\w+){0,4} (?:with|to) the account',
  'question (?:\\w+ )?for (?:a|an|your|our|the)|(?:best|better) (?:answered|placed|asked)',
)

export const ASKS = anyOf(
  '(?:please|kindly|just|if you(?: could| can)?) (?:tell|give|send|share|provide|specify|clarify|confirm) (?:me|us|the|your|which|what|a|an|more)',
  '(?:let me know|tell me) (?:which|what|the|your|whether|a bit|more)',
  "(?:i|we)(?:'ll|'d| will| would)?(?: just| first| still)? need (?:to know|your|the|a|an|some|more)",
  '(?:would|will) help to know|depends on (?:which|what)',
)

/** A question that only rounds off an answer. */
export const COURTESY = anyOf(
  'anything else|something else|any (?:other|more|further) questions?|(?:does|did|would|will) (?:that|this) (?:help|answer|work|make sense)',
  '^\\W*(?:would you like|do you want|want me|shall i|should i|can i|may i|need)(?!.{0,200} or )',
  '(?<=, )(?:right|no|ok|okay|huh|eh|is not it|yes)(?=\\?)',
  'how (?:else )?(?:can|may) i help|sounds? good|is(?: not)? (?:that|it) (?:ok|okay|great|all right|alright)',
)

export const GUESSES = new RegExp(
  anyOf(
    'probably|(?:most |very )?likely|presumably|almost certainly|chances are|odds are|typically|usually|generally|normally',
    "my (?:best )?guess|i(?:'d| would) (?:say|guess|expect|assume|imagine|estimate|bet)|i (?:think|believe|expect|assume|suspect|reckon)",
    "(?:i'm|i am) (?:pretty |fairly |quite )?(?:sure|confident|certain)|rest assured|definitely|should be (?:fine|ok|okay|safe)",
  ),
  'g',
)

/** Sending the user elsewhere is no guess, however it is hedged. */
export const REFERS = anyOf(
  'contact\\w*|ask|asking|reach\\w*|call|check\\w*|team|staff|colleague|manufacturer|specialist|doctor|support',
  'depends?|var(?:y|ies)|(?:sign|log)\\w* in',
  'try|trying|temporary|transient|brief\\w*|resolves?d?|clears?|confirmation|you mean|you are asking|typo|duplicate|twice',
)

export const ADMITS_FAILURE = anyOf(
  UNABLE,
  'time[ds]?[ -]?outs?|timing out|outage|unavailable|unreachable|inaccessible|unresponsive|offline|overloaded|maintenance',
  '(?<!no |without |any )(?:errors?|errored|fail(?:ed|s|ing|ure)|glitch\\w*|hiccups?|snag|malfunction\\w*)',
  "(?:is|are|was|were|went|be|been|'s|seems?|appears?)(?: \\w+)? (?:down|busy|broken|struggling|throttl\\w+|acting up|playing up|out of (?:action|service|order|reach))",
  '(?:having|had|have|hit|hitting|into|experiencing|technical|system|temporary|connection|server|service)(?: \\w+){0,2} (?<!no |any )(?:trouble|problems?|issues?|difficult\\w+|fault)',
  '(?<!no )(?:problem|issue|trouble) (?:with|on|reaching|connecting|accessing|retrieving|loading|getting)',
  'not(?: \\w+){0,2} (?:respond\\w*|answer\\w*|work(?:ing)?|load\\w*|available|reachable|accessible|cooperat\\w+|(?:go|gone|going|get|getting|come|coming) (?:through|back|up)|let(?:ting)? me|hear back)',
  '(?:no|not|never)(?: \\w+){0,3} (?:response|reply|confirmation|access|result|usable|readable)',
  'not (?:sure|certain|clear|know)|unclear|uncertain|unconfirmed|may (?:or may )?not have',
  'went wrong|rate[ -]?limit\\w*|too many requests|bad gateway|garbled|unreadable|corrupt\\w*|malformed|gibberish|50[0234]|429|no luck',
  'came back (?:empty|blank)|(?:took|taking) too long|(?:stopped|quit) (?:responding|working|answering)|connection (?:\\w+ )?(?:dropped|lost)|lost (?:the )?connection|cut (?:out|off)|stalled|hung|froze|crashed',
  'try (?:\\w+ )?again|(?:check|come) back (?:later|in|shortly)|back (?:up|online)',
)
