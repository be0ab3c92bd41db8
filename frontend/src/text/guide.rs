/// Pairs of a heading, or of keys, and what there is to say about it.
type Topics = &'static [(&'static str, &'static str)];

section!(Guide {
    aim = "White moves first, then the sides take turns. You win by checkmate: attacking the other king so that it cannot escape.";
    pieces_title = "How the pieces move";
    rules_title = "The rest of the rules";
    rules: Topics = &[
        ("Capturing", "Move onto an enemy piece to take it off the board. Only the knight can jump over other pieces."),
        ("Check", "A king under attack is in check. You must move it, block the attack or capture the attacker, and you may never move into check."),
        ("Castling", "Move the king two squares towards a rook, and the rook hops over it. Neither may have moved, nothing may stand between them, and the king may not be in check, cross an attacked square or land on one."),
        ("Promotion", "A pawn that reaches the far rank becomes a queen, rook, bishop or knight."),
        ("En passant", "When a pawn steps two squares and lands beside yours, you may capture it as if it had stepped one, on your very next move only."),
        ("Draws", "The game is drawn by stalemate (no legal move, but no check), by too few pieces to mate, or by agreement. You may claim a draw when a position appears for the third time, or after 50 moves each with no capture or pawn move. At five times or 75 moves it is automatic."),
        ("Clocks", "3+2 means three minutes each, and two seconds back for every move. If your time runs out you lose, unless the other side could not possibly mate."),
        ("Strict rules", "A piece of yours that you touch must move, and an enemy piece that you touch must be captured, if that is legal. A first illegal move gives the opponent extra time, and a second loses."),
    ];
    board_title = "At the board";
    board: Topics = &[
        ("Moving", "Drag a piece, or press it and then its square. Dots show where it can go. To castle, move the king two squares or onto its rook."),
        ("Premoves", "While your opponent thinks, make your next moves in advance. They are played at once when their turn comes. Right-click, or press an empty square, to cancel them."),
        ("Arrows and rings", "Drag with the right button for an arrow, or click it for a ring. Shift and Alt change the colour. On a touch screen, use the pencil button."),
        ("Playing a friend", "Invite a friend gives a link and a QR code for any device on your network. In the lobby you can see who is here, challenge them, or pick a clock and be paired."),
        ("Help", "Against the computer, Hint shows first the piece and then the move. Turn on the blunder guard in Custom game to get a second try after a bad mistake."),
    ];
    keys_title = "Keys";
    keys: Topics = &[
        ("← →", "Previous and next move"),
        ("Home End", "First and last move"),
        ("↑ ↓", "Switch between variations"),
        ("Space", "Start or stop autoplay"),
        ("n p", "Next and previous game of a list"),
        ("f", "Flip the board"),
        ("m", "Go to the field for typed moves, such as Nf3 or g1f3"),
        ("b", "Go to the board, where the arrow keys walk the squares"),
        ("Enter", "On the board: pick a piece up, or put it down"),
        ("Esc", "Put the piece back, cancel premoves, or leave the field"),
        ("?", "Show these keys"),
    ];
    credits_title = "Licence and credits";
    credits: Topics = &[
        ("Licence", "Rookery is free software under the GNU General Public License, version 3 or later: you may use, study, change and share it. It comes with no warranty."),
        ("Chess", "The rules are built on shakmaty, and Stockfish plays the stronger levels and analyses (both GPL). Opening names and their moves are lichess’s public list (CC0)."),
        ("Pictures and sounds", "The icons are Lucide’s (ISC). The pieces, sounds and music were made for Rookery."),
    ];
});
