"""Words that carry grammar or a fact, by protected class. An entry also covers its plural."""

from wordswap.text.function_words import FUNCTION_WORDS, NEGATIONS, word_set

_CARDINALS = word_set("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million
    billion trillion lakh crore dozen half quarter twice thrice single double triple quadruple treble couple
    pair duo trio quartet nil bn mln bln
""")
_ORDINALS = word_set("""
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth
    seventieth eightieth ninetieth hundredth thousandth millionth firstly secondly thirdly last next
    semifinal quarterfinal
""")
_UNITS = word_set("""
    inch foot feet yard mile meter metre kilometer kilometre centimeter centimetre millimeter millimetre
    nanometer micron acre hectare ounce pound ton tonne gram kilogram kilo milligram liter litre milliliter
    millilitre gallon pint quart barrel bushel teaspoon tablespoon cup degree celsius fahrenheit calorie watt
    kilowatt megawatt gigawatt volt amp hertz megahertz gigahertz byte kilobyte megabyte gigabyte terabyte
    megabit gigabit pixel megapixel knot mph kph horsepower carat percent percentage pct cent penny pence
    dollar buck euro yen yuan rupee peso franc ruble rouble sterling inning touchdown homer wicket birdie
    bogey furlong fathom decibel joule
""")
COUNTED_UNITS = word_set("""
    point goal run game set match round lap stroke shot hit assist rebound basket try win loss star share unit
    seat vote page floor story storey block stone bit time season period term place spot
""")
"""Ordinary words, except after a number."""
_TIMES = word_set("""
    monday tuesday wednesday thursday friday saturday sunday january february march april june july august
    september october november december mon tue tues wed thu thur thurs fri jan feb apr jun jul aug sep sept
    oct nov dec millisecond minute min sec hour day week fortnight month year decade century millennium
    weekend weekday semester hourly daily nightly weekly monthly quarterly yearly annual annually today
    tonight tomorrow yesterday overnight ago morning afternoon evening night noon midday midnight dawn dusk
    sunrise sunset daytime nighttime pm o'clock spring summer autumn winter breakfast brunch lunch dinner
    supper halftime overtime
""")
BEFORE_SEASONS = word_set("the this that last next every each early late in by until since")
_COLOURS = word_set("""
    black white grey gray red orange yellow green blue purple violet pink brown beige crimson scarlet maroon
    turquoise teal indigo magenta cyan blond blonde brunette gold golden silver bronze
""")
_KIN = word_set("""
    mother father mom mum dad mommy mummy daddy mama papa parent son daughter brother sister sibling twin
    husband wife spouse hubby widow widower bride groom fiance fiancee boyfriend girlfriend uncle aunt auntie
    nephew niece cousin grandmother grandfather grandma grandpa granny grandparent grandson granddaughter
    grandchild stepmother stepfather stepson stepdaughter man woman boy girl male female lady gentleman king
    queen prince princess sir madam
""")
_BODY_PARTS = word_set("""
    ankle knee hip thigh calf shin heel toe leg groin hamstring wrist elbow shoulder thumb finger forearm neck
    throat chest rib spine skull jaw chin cheek forehead nose ear eye lip tongue tooth brain lung liver kidney
    breast prostate colon bladder pancreas ligament tendon
""")
_DIRECTIONS = word_set("""
    north south east west northeast northwest southeast southwest northern southern eastern western
    northeastern northwestern southeastern southwestern northward southward eastward westward northbound
    southbound eastbound westbound left right upper upward downward inward outward forward backward upstairs
    downstairs uphill downhill upstream downstream indoor outdoor front rear top bottom horizontal vertical
    indoors outdoors upwards downwards forwards backwards clockwise counterclockwise anticlockwise
""")
_GRAMMAR_WORDS = word_set("""
    many much more most less least few fewer fewest several enough other others own same only too even still
    just ever always then now here else again already once like well back away ago apart aside ahead together
    far near rather quite however therefore thus hence otherwise instead plus minus please thanks yes yeah yep
    ok okay oh hi hey hello bye let lets gonna wanna gotta kinda sorta dunno gon na ta im ive ur ya yall y'all
    cuz coz til tho thru thats whats hes shes theyre youre etc lol
""")
_NEAR_NEGATIONS = word_set("hardly barely scarcely seldom rarely nope nah non noone")

LISTED_WORDS = {
    "numbers": _CARDINALS | _ORDINALS | _UNITS,
    "dates": _TIMES,
    "facts": _COLOURS | _KIN | _BODY_PARTS | _DIRECTIONS,
    "negations": NEGATIONS | _NEAR_NEGATIONS,
    "function_words": (FUNCTION_WORDS - NEGATIONS) | _GRAMMAR_WORDS,
}
NUMBER_WORDS = _CARDINALS | _ORDINALS

# Fixed expressions that WordNet does not list. The first word may be inflected.
IDIOMS = word_set("""
    according_to as_a_result as_far_as as_follows as_long_as as_opposed_to as_soon_as at_risk at_stake
    at_the_end_of at_the_moment at_times based_on best_regards best_wishes by_means_of by_mistake by_the_way
    by_way_of can't_help can't_stand can't_wait care_about close_to customer_service deal_with due_to
    each_other excuse_me feel_free find_out for_good for_sure for_the_sake_of get_rid_of go_ahead go_live
    go_wrong going_to good_luck got_to had_better hold_on i_mean in_action in_addition in_case in_charge
    in_error in_exchange_for in_favor_of in_favour_of in_light_of in_line_with in_need_of in_order in_place
    in_response_to in_return in_search_of in_spite_of in_terms_of in_the_face_of in_the_middle_of
    in_the_process_of in_the_wake_of in_touch in_turn keep_in_mind kind_of kind_regards let_her_know
    let_him_know let_me_know let_them_know let_us_know let_you_know look_forward look_like lot_of make_sense
    make_sure never_mind no_longer no_matter no_one no_problem no_way no_wonder on_behalf_of on_board
    on_hand on_purpose on_the_other_hand on_the_verge_of on_top_of on_track plenty_of prior_to real_estate
    regardless_of roll_up_one's_sleeves search_engine set_to so_called social_media sort_of subject_to
    supposed_to take_a_look take_advantage take_the_time take_time thank_you used_to with_regard_to
    with_respect_to work_fine work_good work_great you_know
""")
