"""What the Cold Start 2016 task says about its slots."""

_PLACES = {"city": "cities", "stateorprovince": "statesorprovinces", "country": "countries"}

SINGLE_VALUED = frozenset(
    [
        *(f"per:{slot}" for slot in ("age", "cause_of_death", "religion")),
        *(f"per:{of}_of_{event}" for of in ("date", *_PLACES) for event in ("birth", "death")),
        *(f"org:{slot}" for slot in ("date_founded", "date_dissolved", "website")),
        *(f"org:{place}_of_headquarters" for place in _PLACES),
        "org:number_of_employees_members",
    ]
)

_OPPOSITES = [
    *((f"per:{slot}", f"per:{slot}") for slot in ("spouse", "siblings", "other_family")),
    ("per:children", "per:parents"),
    ("per:schools_attended", "org:students"),
    ("per:top_member_employee_of", "org:top_members_employees"),
    *((f"per:{place}_of_birth", f"gpe:births_in_{place}") for place in _PLACES),
    *((f"per:{place}_of_death", f"gpe:deaths_in_{place}") for place in _PLACES),
    *((f"per:{many}_of_residence", f"gpe:residents_of_{one}") for one, many in _PLACES.items()),
    *((f"org:{place}_of_headquarters", f"gpe:headquarters_in_{place}") for place in _PLACES),
    *(("per:employee_or_member_of", f"{kind}:employees_or_members") for kind in ("org", "gpe")),
    *(("org:members", f"{kind}:member_of") for kind in ("org", "gpe")),
    *(("org:parents", f"{kind}:subsidiaries") for kind in ("org", "gpe")),
    *(("org:founded_by", f"{kind}:organizations_founded") for kind in ("per", "org", "gpe")),
    *(("org:shareholders", f"{kind}:holds_shares_in") for kind in ("per", "org", "gpe")),
]

INVERSES = {
    (slot, inverse.partition(":")[0]): inverse
    for pair in _OPPOSITES
    for slot, inverse in (pair, pair[::-1])
}
"""The inverse of a slot, given the slot and its filler's type in lower case."""
