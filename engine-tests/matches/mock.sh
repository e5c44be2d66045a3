# An engine for either protocol that runs the file on_go when it is asked to move.
# If there is a file on_line, it runs that first for every line.
echo $$ >> pids
while read -r line; do
    echo "$line" >> heard
    if [ -e on_line ]; then . ./on_line; fi
    case $line in
        uci) printf 'id name a"] [b\\\noption name UCI_Variant type combo var chess var kamil\nuciok\n' ;;
        isready) echo readyok ;;
        protover*) echo 'feature ping=1 setboard=1 usermove=1 variants="normal,kamil,oblong-dice" done=1' ;;
        ping*) echo "pong ${line#ping }" ;;
        go*) . ./on_go ;;
        quit) exit ;;
    esac
done
