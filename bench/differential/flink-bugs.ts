// The seeds for which Flink's answer is wrong. Each was put down to its bugs by finding the smallest subquery that
// differs, and reading Flink's plan or its wrong rows for that.

const OFFSET = "rel-flink-bugs/offset_on_updating_rows";
const LATER_PLACE = "rel-flink-bugs/second_place_on_updating_rows";
const OUTER_NULL = "rel-flink-bugs/exists_for_an_outer_null";
const EXCEPT_ALL = "rel-flink-bugs/except_all_with_an_unread_column";
const INTERSECT_ALL = "rel-flink-bugs/intersect_all_with_an_unread_column";
const GROUPING_SETS = "rel-flink-bugs/distinct_over_grouping_sets";
const PADDING = "rel-flink-bugs/filter_that_accepts_padding";

export interface WrongAnswer {
  /** The conformance cases that show the same bugs. */
  readonly bugs: readonly string[];
  /** The right table, from DuckDB with NULL as the lowest value and integer division. `-` is NULL. */
  readonly rows: string;
}

export const WRONG_IN_FLINK: Readonly<Record<number, WrongAnswer>> = {
  2011: { bugs: [OUTER_NULL], rows: "2,2,p" },
  2017: { bugs: [PADDING], rows: "" },
  2046: { bugs: [INTERSECT_ALL], rows: "0,-,p 1,-,r 2,-,p 3,-,r 5,-,r" },
  2095: { bugs: [GROUPING_SETS], rows: "-,1,- -,1,p -,1,q -,1,r 0,0,- 0,0,p 0,0,q 1,1,- 1,1,p 1,1,r" },
  2169: { bugs: [EXCEPT_ALL], rows: "5,2,p 6,2,p" },
  2187: { bugs: [OFFSET], rows: "1,1,r 2,1,p 2,1,r" },
  2219: { bugs: [OFFSET], rows: "-,-,r 1,2,r 2,4,p" },
  2229: { bugs: [OFFSET], rows: "4,1,- 5,1,p" },
  2282: { bugs: [OUTER_NULL], rows: "" },
  2377: { bugs: [OUTER_NULL], rows: "0,0,r 1,1,p" },
  2391: { bugs: [OFFSET], rows: "0,2,- 1,0,- 2,1,-" },
  2397: { bugs: [OFFSET], rows: "1,1,r 2,-,p 2,-,p 2,2,p 2,2,q 2,2,q 3,2,-" },
  2445: { bugs: [EXCEPT_ALL], rows: "-,0,- -,0,- -,2,- -,2,-" },
  2506: { bugs: [OUTER_NULL], rows: "1,-,- 1,3,- 2,3,q 2,4,q 2,4,q" },
  2508: { bugs: [OUTER_NULL, EXCEPT_ALL], rows: "4,2,q 6,1,p 6,1,p" },
  2545: { bugs: [GROUPING_SETS], rows: "-,-,- -,-,- -,-,- -,-,- -,-,p -,-,p -,-,q -,-,q" },
  2563: { bugs: [OFFSET], rows: "1,2,- 1,2,- 4,2,p" },
  2567: { bugs: [LATER_PLACE], rows: "0,2,p 1,2,-" },
  2571: { bugs: [OFFSET], rows: "0,-,- 2,2,p 5,-,r" },
  2581: { bugs: [OFFSET], rows: "-,1,- -,2,p 1,1,r" },
  2617: { bugs: [OFFSET], rows: "-,-,p 2,2,r" },
  2673: { bugs: [OFFSET], rows: "" },
  2689: { bugs: [EXCEPT_ALL], rows: "-,1,r 3,2,p 3,2,p 3,2,p" },
  2721: { bugs: [OFFSET], rows: "0,1,q 2,1,q 3,1,p" },
  2764: { bugs: [INTERSECT_ALL], rows: "" },
  2801: { bugs: [OFFSET], rows: "-,2,- 1,1,-" },
  2803: { bugs: [OFFSET], rows: "0,0,q 1,2,p" },
  2813: { bugs: [OFFSET], rows: "0,-,- 2,-,r" },
  2836: { bugs: [OUTER_NULL], rows: "-,-,- -,-,p 2,4,q 3,6,p" },
  2855: { bugs: [LATER_PLACE], rows: "-,-,p 3,3,-" },
  2891: { bugs: [OFFSET], rows: "2,1,p" },
  2906: {
    bugs: [GROUPING_SETS],
    rows: "0,3,r 0,3,r 2,1,- 2,1,- 2,1,r 2,1,r 4,2,- 4,2,- 4,2,- 4,2,- 4,2,p 4,2,p 4,2,p 4,2,p 6,2,r 6,2,r 6,3,r 6,3,r",
  },
  2957: { bugs: [OFFSET], rows: "3,1,p 3,2,- 6,1,r" },
  2969: { bugs: [OFFSET], rows: "-,-,p" },
  2997: { bugs: [OFFSET], rows: "1,1,p 1,1,p" },
  3036: { bugs: [GROUPING_SETS], rows: "-,0,q -,1,- -,1,p -,2,- -,2,q 1,0,- 1,0,q 2,1,- 2,1,p" },
  3049: { bugs: [OUTER_NULL], rows: "0,0,p" },
};
