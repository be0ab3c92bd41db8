# tkscid material.tcl DATABASE FILE.pgn SEARCH...
# Imports the file, and prints a line of milliseconds and games found for each material search.
# A search is the options of Scid's `sc_search material`.

proc progressCallBack {args} { return 1 }

proc main {database file args} {
    set base [sc_base create SCID4 $database]
    sc_base import $base $file
    foreach search $args {
        sc_filter reset $base dbfilter full
        set microseconds [lindex [time {sc_search material {*}$search -filter 2}] 0]
        puts "[expr {$microseconds / 1000.0}] [sc_filter count $base dbfilter]"
    }
}

# An uncaught error would wait in a window that nobody sees.
if {[catch {main {*}$argv} problem]} {
    puts stderr $problem
    exit 1
}
exit
