#!/bin/sh
# An engine that misbehaves to order. It is run through a link in a folder that holds `plan`, with
# one act a line for each launch, and `stockfish`, which takes over when the plan runs out.
here=$(dirname "$0")
echo $$ >>"$here/pids"
act=$(sed -n "$(grep -c '' "$here/pids")p" "$here/plan")

case $act in
'') exec "$here/stockfish" ;;
spy)
    # Copies the commands to a named pipe, which stays open until Stockfish has ended.
    exec 3>"$here/spy"
    while read -r command; do
        echo "$command" >&3
        echo "$command"
    done | "$here/stockfish"
    exit
    ;;
dies-at-once) exit 1 ;;
esac

while read -r command _; do
    case $act:$command in
    never-greets:*) ;;
    another-engine:uci) printf 'id name Another 1.0\noption name MultiPV type spin\nuciok\n' ;;
    *:uci)
        printf 'option name %s type spin\n' MultiPV 'Skill Level' UCI_Chess960
        echo uciok
        ;;
    *:isready) echo readyok ;;
    dies:go) exit 1 ;;
    hangs:go) exec sleep 600 ;;
    never-moves:go | ignores-limits:go) ;;
    ignores-limits:stop) printf 'info depth 1 score cp 0 pv e2e4\nbestmove e2e4\n' ;;
    floods:go) exec yes 'this is not UCI' ;;
    endless-line:go) exec cat /dev/zero ;;
    illegal-move:go) printf 'info depth 1 score cp 0 pv a1h8\nbestmove a1h8\n' ;;
    no-move:go) echo 'bestmove (none)' ;;
    no-search:go) echo 'bestmove h1h2' ;;
    mumbles:go) printf '\377\376\n\ninfo depth x\ninfo depth 1 score cp 7 pv h1h2\nbestmove h1h2\n' ;;
    esac
done
