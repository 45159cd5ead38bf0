// Every decision here is settled by a few tokens and none looks past a nested expression,
// so SLL prediction is enough and parsing takes linear time.
grammar Sql;

options { caseInsensitive = true; }

singleStatement : statement ';'* EOF ;

statement
    : query                                                                             # select
    | EXPLAIN ANALYZE? query                                                            # explain
    | (DESCRIBE | DESC) (query | source)                                                # describe
    | ATTACH DATABASE? STRING (AS identifier)? ('(' option (',' option)* ','? ')')?     # attach
    | DETACH DATABASE? identifier                                                       # detach
    | SET identifier ('=' | TO) (DEFAULT | setting)                                     # set
    | RESET identifier                                                                  # reset
    | SHOW ALL? TABLES                                                                  # showTables
    | create TABLE ifNotExists? qualifiedName '(' element (',' element)* ','? ')'       # createTable
    | create (TABLE | VIEW) ifNotExists? qualifiedName names? AS query                  # createFromQuery
    | CREATE INDEX ifNotExists? identifier ON qualifiedName
        '(' label direction (',' label direction)* ')'                                  # createIndex
    | INSERT INTO qualifiedName ('(' identifier (',' identifier)* ')')? query           # insert
    | DROP (TABLE | VIEW | INDEX) (IF EXISTS)? qualifiedName                            # drop
    ;

create : CREATE (OR REPLACE)? (TEMP | TEMPORARY)? ;
ifNotExists : IF NOT EXISTS ;
element : PRIMARY KEY names | identifier type (NOT? NULL | PRIMARY KEY)* ;
names : '(' label (',' label)* ')' ;

option
    : TABLES '(' tableName (',' tableName)* ','? ')'
    | label ('='? setting)?
    ;

tableName : identifier '(' (label (',' label)*)? ')' ;

setting : STRING | '-'? NUMBER | label ;

query : (selectBlock | '(' query ')') orderBy? (limit offset? | offset limit?)? ;

selectBlock
    : (selectList (FROM relation)? | FROM relation selectList?)
      (WHERE where=expression)? groupBy? (HAVING having=expression)?
    ;

selectList : SELECT (DISTINCT | ALL)? selectItem (',' selectItem)* ','? ;

selectItem
    : (qualifiedName '.')? '*'
    | expression (AS (label | STRING) | identifier)?
    ;

groupBy : GROUP BY (ALL | '(' ')' | expressions) ;

orderBy : ORDER BY (ALL direction | sortKey (',' sortKey)*) ;

sortKey : expression direction ;

direction : (ASC | DESC)? (NULLS (FIRST | LAST))? ;

limit : LIMIT (ALL | expression) ;

offset : OFFSET expression ;

relation : (source | '(' query ')') (AS? alias=identifier ('(' label (',' label)* ')')?)? ;

source
    : STRING                                            # location
    | identifier '(' (argument (',' argument)*)? ')'    # tableFunction
    | qualifiedName                                     # table
    ;

argument : (label (':=' | '=>' | '='))? expression ;

expressions : expression (',' expression)* ','? ;

// AND and OR are lists, so that a long chain of them adds no depth.
expression : conjunction (OR conjunction)* ;

conjunction : predicate (AND predicate)* ;

predicate
    : value                                                                     # plain
    | predicate NOT? op=BETWEEN value AND value                                 # between
    | predicate NOT? op=IN '(' expressions ')'                                  # in
    | predicate NOT? op=(LIKE | ILIKE) value (ESCAPE value)?                    # like
    | predicate op=('=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=') predicate  # comparison
    | predicate op=IS NOT? DISTINCT FROM predicate                              # distinctFrom
    | predicate op=IS NOT? (TRUE | FALSE)                                       # truthTest
    | predicate (op=IS NOT? (NULL | UNKNOWN) | op=ISNULL | op=NOTNULL)          # nullTest
    | NOT predicate                                                             # not
    ;

value
    : primary                                   # atom
    | value op='::' type                        # suffixCast
    | op=('-' | '+') value                      # unary
    | value op=('^' | '**') value               # binary
    | value op=('*' | '/' | '//' | '%') value   # binary
    | value op=('+' | '-') value                # binary
    | value op='||' value                       # binary
    ;

primary
    : NULL                                                                      # null
    | (TRUE | FALSE)                                                            # boolean
    | NUMBER                                                                    # number
    | STRING                                                                    # string
    | PARAMETER                                                                 # parameter
    | INTERVAL (STRING UNIT? | NUMBER UNIT | '(' expression ')' UNIT)           # interval
    | plainName STRING                                                          # typedLiteral
    | '(' expression ')'                                                        # parenthesized
    | (CAST | TRY_CAST) '(' expression AS type ')'                              # cast
    | CASE operand=expression? when+ (ELSE otherwise=expression)? END           # case
    | EXTRACT '(' (identifier | STRING) FROM expression ')'                     # extract
    | POSITION '(' value IN value ')'                                           # position
    | SUBSTRING '(' text=expression
        ((FROM | ',') from=expression)? ((FOR | ',') length=expression)? ')'    # substring
    | TRIM '(' (BOTH | LEADING | TRAILING)?
        (FROM expression | expression ((FROM | ',') expression)?) ')'           # trim
    | plainName '(' (star='*' | (DISTINCT | ALL)? expressions)? ')'
        (FILTER '(' WHERE? filter=expression ')')?                              # call
    | qualifiedName                                                             # name
    ;

when : WHEN expression THEN expression ;

type : identifier (PRECISION | VARYING)? ('(' NUMBER (',' NUMBER)? ')')? (WITHOUT TIME ZONE)? ;

qualifiedName : identifier ('.' label)* ;

// Any word at all, for places where nothing but a name can stand.
label
    : identifier
    | ALL | AND | AS | ASC | BETWEEN | BOTH | CASE | CAST | DESC | DISTINCT
    | ELSE | END | FALSE | FOR | FROM | GROUP | HAVING | ILIKE | IN | IS
    | ISNULL | LEADING | LIKE | LIMIT | NOT | NOTNULL | NULL | OFFSET | OR | ORDER
    | CREATE | EXISTS | INTO | ON | PRIMARY | TABLE | SELECT | THEN | TO | TRAILING | TRUE | WHEN | WHERE | UNSUPPORTED
    ;

// These keywords can name a column, but before a parenthesis they start a syntax of their own.
identifier : plainName | EXTRACT | INTERVAL | POSITION | SUBSTRING | TRIM | TRY_CAST ;

plainName
    : WORD | QUOTED_NAME | UNIT
    | ANALYZE | ATTACH | BY | DATABASE | DEFAULT | DESCRIBE | DETACH | ESCAPE | EXPLAIN | FILTER
    | FIRST | LAST | NULLS | PRECISION | RESET | SET | SHOW | TABLES | TIME | UNKNOWN
    | VARYING | WITHOUT | ZONE | DROP | IF | INDEX | INSERT | KEY | REPLACE | TEMP | TEMPORARY | VIEW
    ;

ALL : 'ALL' ;
ANALYZE : 'ANALYZE' ;
AND : 'AND' ;
AS : 'AS' ;
ASC : 'ASC' ;
ATTACH : 'ATTACH' ;
BETWEEN : 'BETWEEN' ;
BOTH : 'BOTH' ;
BY : 'BY' ;
CASE : 'CASE' ;
CAST : 'CAST' ;
CREATE : 'CREATE' ;
DATABASE : 'DATABASE' ;
DEFAULT : 'DEFAULT' ;
DESC : 'DESC' ;
DESCRIBE : 'DESCRIBE' ;
DETACH : 'DETACH' ;
DISTINCT : 'DISTINCT' ;
DROP : 'DROP' ;
ELSE : 'ELSE' ;
END : 'END' ;
ESCAPE : 'ESCAPE' ;
EXISTS : 'EXISTS' ;
EXPLAIN : 'EXPLAIN' ;
EXTRACT : 'EXTRACT' ;
FALSE : 'FALSE' ;
FILTER : 'FILTER' ;
FIRST : 'FIRST' ;
FOR : 'FOR' ;
FROM : 'FROM' ;
GROUP : 'GROUP' ;
HAVING : 'HAVING' ;
IF : 'IF' ;
ILIKE : 'ILIKE' ;
IN : 'IN' ;
INDEX : 'INDEX' ;
INSERT : 'INSERT' ;
INTERVAL : 'INTERVAL' ;
INTO : 'INTO' ;
IS : 'IS' ;
ISNULL : 'ISNULL' ;
KEY : 'KEY' ;
LAST : 'LAST' ;
LEADING : 'LEADING' ;
LIKE : 'LIKE' ;
LIMIT : 'LIMIT' ;
NOT : 'NOT' ;
NOTNULL : 'NOTNULL' ;
NULL : 'NULL' ;
NULLS : 'NULLS' ;
OFFSET : 'OFFSET' ;
ON : 'ON' ;
OR : 'OR' ;
ORDER : 'ORDER' ;
POSITION : 'POSITION' ;
PRECISION : 'PRECISION' ;
PRIMARY : 'PRIMARY' ;
REPLACE : 'REPLACE' ;
RESET : 'RESET' ;
SELECT : 'SELECT' ;
SET : 'SET' ;
SHOW : 'SHOW' ;
SUBSTRING : 'SUBSTRING' ;
TABLE : 'TABLE' ;
TABLES : 'TABLES' ;
TEMP : 'TEMP' ;
TEMPORARY : 'TEMPORARY' ;
THEN : 'THEN' ;
TIME : 'TIME' ;
TO : 'TO' ;
TRAILING : 'TRAILING' ;
TRIM : 'TRIM' ;
TRUE : 'TRUE' ;
TRY_CAST : 'TRY_CAST' ;
UNKNOWN : 'UNKNOWN' ;
VARYING : 'VARYING' ;
VIEW : 'VIEW' ;
WHEN : 'WHEN' ;
WHERE : 'WHERE' ;
WITHOUT : 'WITHOUT' ;
ZONE : 'ZONE' ;

UNIT
    : ( 'YEAR' | 'QUARTER' | 'MONTH' | 'WEEK' | 'DAY'
      | 'HOUR' | 'MINUTE' | 'SECOND' | 'MILLISECOND' | 'MICROSECOND') 'S'?
    ;

// Reserved, so that none of these is taken for an alias.
UNSUPPORTED
    : 'CROSS' | 'EXCEPT' | 'INNER' | 'INTERSECT' | 'JOIN' | 'NATURAL' | 'OVER' | 'QUALIFY' | 'UNION' | 'WINDOW' | 'WITH'
    ;

SEMICOLON : ';' ;
PLUS : '+' ;

NUMBER : (DIGITS ('.' DIGITS?)? | '.' DIGITS) ('E' [+-]? DIGITS)? ;
STRING : OPEN_STRING '\'' ;
QUOTED_NAME : OPEN_NAME '"' ;
WORD : LETTER NAME_PART* ;
PARAMETER : '?' | '$' [0-9]+ ;

SPACE : [\p{White_Space}\uFEFF]+ -> skip ;
LINE_COMMENT : '--' ~[\r\n]* -> channel(HIDDEN) ;

// Block comments nest. Tokenizer skips them by counting, and leaves this token only where one never ends.
OPEN_COMMENT : '/*' ;

// No rule accepts these. They let the lexer take any text, and errors say what is wrong.
NAME_AFTER_DIGITS : NUMBER LETTER NAME_PART* ;
OPEN_STRING : '\'' (~'\'' | '\'\'')* ;
OPEN_NAME : '"' (~'"' | '""')* ;
STRAY : . ;

fragment DIGITS : [0-9]+ ('_' [0-9]+)* ;
fragment LETTER options { caseInsensitive = false; } : [\p{L}_] ;
fragment NAME_PART options { caseInsensitive = false; } : [\p{L}\p{M}\p{N}_$] ;
