# A UCI engine that runs the next line of the file $1.script whenever it is told to search or stop.
exec 3< "$1.script"
while read -r line; do
    echo "$line" >> "$1.heard"
    case $line in
        uci) echo "option name ${2:-Ponder} type check default false"; echo uciok ;;
        isready) echo readyok ;;
        go* | ponderhit | stop) read -r step <&3; eval "$step" ;;
        quit) exit ;;
    esac
done
