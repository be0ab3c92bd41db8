use app::training::course::{BASICS, ENDGAMES, Goal, Group};
use model::training::lesson::Miss;
use rules::{Color, Reason};

use super::english::side;

section!(Course {
    basics_title = "Basics";
    step = "Step";
    well_done = "Well done!";
    after_step(is_last: bool) = if is_last { "Now you know the rules." } else { "Press Next to go on." };
    next = "Next";
    start_again = "Start again";
    first_game = "Play your first game";
    more_mates = "More checkmates";
    targets(squares: &str) = format!("Still to visit: {squares}.");
    miss(miss: Miss, task: &str) = match miss {
        Miss::OtherPiece => format!("Not that piece. {task}"),
        Miss::Stalemate => "That would be stalemate: no check, and no move. Try again.".into(),
        Miss::OnlyCheck => "That is check, but there is a way out. Try again.".into(),
        Miss::Other => format!("Not yet. {task}"),
    };
    basics: [(&'static str, &'static str); BASICS.len()] = [
        ("The rook", "A rook goes any distance in a straight line. Tap it, then a square, and visit each green ring."),
        ("The bishop", "A bishop goes any distance along a diagonal. Visit each green ring."),
        ("The queen", "A queen moves like a rook or like a bishop. Visit each green ring."),
        ("The king", "A king goes one square in any direction. Visit each green ring."),
        ("The knight", "A knight jumps two squares one way and one to the side, over anything. Visit each green ring."),
        ("Capturing", "Move onto an enemy piece to take it off the board. Take all three with your rook."),
        ("The pawn", "A pawn steps one square forward, or two from its start, and captures one square diagonally. Go to e4, take on d5, and step on."),
        ("Promotion", "A pawn that reaches the far side becomes a queen, rook, bishop or knight. Promote yours."),
        ("Check", "Attacking the enemy king is check. Give check with your rook."),
        ("Out of check: move", "Your king is in check, and must never stay there. Move it to a safe square."),
        ("Out of check: block", "You can also put a piece in the way. Block the check with your bishop."),
        ("Out of check: capture", "Or you can take the attacker. Capture the knight."),
        ("Castling short", "If neither has moved, the king may go two squares towards a rook, which hops over it. Move your king to g1."),
        ("Castling long", "It works on the other side too, but never out of, through or into check. Move your king to c1."),
        ("En passant", "A pawn has just gone two squares, past yours. On this move only, you may take it as if it had gone one: go to d6."),
        ("Checkmate", "Check with no way out is checkmate, and wins the game. Give checkmate with your rook."),
        ("Checkmate with the queen", "Your king can guard the squares that theirs would run to. Give checkmate with your queen."),
        ("Not stalemate", "If they cannot move and are not in check, it is stalemate: a draw. Give checkmate instead."),
    ];

    endgames_title = "Endgames";
    all_endgames = "All endgames";
    analyse = "Analyse";
    done = "✓ Done";
    done_of(done: usize, all: usize) = format!("{done} of {all} done");
    group(group: Group) = match group {
        Group::Mates => "Mating a lone king",
        Group::Pawns => "Pawn endings",
        Group::Pieces => "Pieces against pawns",
        Group::Rooks => "Rook endings",
    };
    goal_name(goal: Goal) = match goal {
        Goal::Mate => "Give checkmate",
        Goal::Win => "Win",
        Goal::Hold => "Hold the draw",
    };
    goal(goal: Goal, color: Color) = format!("{} {}", side(color), ["to checkmate", "to win", "to hold the draw"][goal as usize]);
    achieved(goal: Goal) = match goal {
        Goal::Mate => "Checkmate!",
        Goal::Win => "That wins!",
        Goal::Hold => "You held it!",
    };
    slipped(goal: Goal) = if goal == Goal::Hold { "The draw has slipped" } else { "The win has slipped" };
    slip(goal: Goal, san: &str, ending: Option<Reason>) = match goal {
        Goal::Hold => format!("After {san}, Stockfish finds the position lost."),
        _ if ending == Some(Reason::Stalemate) => format!("{san} leads to stalemate."),
        _ if ending.is_some() => format!("After {san} it is a draw by the rules."),
        _ => format!("After {san}, Stockfish finds no win any more."),
    };
    take_back = "Take it back";
    held(moves: usize, all: usize) = if moves > all { "Keep going: the draw is not yet clear.".into() } else { format!("Held for {moves} of {all} moves.") };
    endgames: [(&'static str, &'static str); ENDGAMES.len()] = [
        ("Two rooks", "Let one rook fence the king in while the other checks, row by row, and move a rook far away if it is attacked."),
        ("Queen and rook", "Use your queen and rook in turn, one blocking the way back and the other checking, until the king is mated at the edge."),
        ("King and queen", "Squeeze the king to the edge with your queen, always leaving it a move, and bring your own king up to help mate."),
        ("Mind the stalemate", "Bring your king closer and leave the black king room to move, because queen to g6 now would be stalemate."),
        ("Rook mate at the edge", "Keep the king trapped near the corner with your rook, bring your king to face it, then mate along the edge."),
        ("Promote with care", "A queen at once would be stalemate, so choose a rook instead, or bring your king to c3 first."),
        ("King and rook", "Shut the king in a box with your rook, and use your own king to help shrink the box until you can mate at the edge."),
        ("Two bishops", "Make a wall with your two bishops and use your king to push the black king into a corner, watching out for stalemate."),
        ("Outrun the king", "Push your pawn at once and keep going, because the black king is one step too far away to catch it."),
        ("Step into the square", "Picture a square reaching from the pawn to the last rank, step into it with your king and stay inside as it shrinks."),
        ("Run to the corner", "Hurry your king through f8 towards the corner, because a rook’s pawn can never drive it out."),
        ("The king goes first", "Put your king in front of the pawn, facing the black king, and push only when your king has cleared the way."),
        ("Step straight back", "Step straight back in front of the pawn, so that you can face the black king whichever side it comes forward."),
        ("Take the opposition", "Face the black king with one square between you, and when it steps aside, walk forward on the other side."),
        ("Hold the opposition", "Face the black king with one square between you, and follow it from side to side so that it cannot get past."),
        ("A spare pawn move", "Keep your king in front, and use your spare pawn move when the kings face each other, so that White must give way."),
        ("Key squares", "Leave the pawn alone until your king reaches e5, f5 or g5, and head for the one farthest from the black king."),
        ("Use your shoulder", "Use your king to block the black king’s path to the h8 corner first, and only then run with the pawn."),
        ("Protected passed pawn", "Leave your c-pawn safely guarded to tie the black king down, while your king wins the h-pawn and comes back to help."),
        ("Outside passed pawn", "Push your a-pawn to lure the black king away, then gobble up the pawns it leaves behind with your king."),
        ("Breakthrough", "Start with the b-pawn, and be ready to give up two pawns so that the third can run through and become a queen."),
        ("Who has to let go?", "Attack the pawn from e6 first, and step to e5 only after the black king reaches g4, so that Black has to let go."),
        ("Bishop against pawn", "Aim your bishop at e2 from a safe distance, and take the pawn when it steps there, even if you lose the bishop."),
        ("The wrong bishop", "Run your king to h8 and stay by that dark corner, because a light-squared bishop can never drive you out."),
        ("Knight against pawn", "Hurry your knight back to guard d1, and be happy to give it up for the pawn."),
        ("Rook against pawn", "Bring your king closer first, then put your rook behind the pawn, win it and give mate."),
        ("A fence for the king", "Fence the king off along the fifth rank, catch the pawn with your rook if it runs to b3 alone, then go for mate."),
        ("Queen against pawn", "Use checks to force the king in front of its pawn, and each time it stands there, bring your own king a step closer."),
        ("Rook’s pawn against queen", "Hide in the corner, where White has no time to bring the king closer because you would be stalemated."),
        ("Bishop’s pawn against queen", "Step into the corner instead of blocking your pawn, because if the queen then takes the pawn it is stalemate."),
        ("Opposite-coloured bishops", "Keep your bishop on f7 or g8, aiming at d5, and give it up for both pawns if the e-pawn steps forward."),
        ("Bishop against rook", "Keep your king near h1, the corner your bishop cannot reach, and be ready to block a check with the bishop on g1."),
        ("Swap into a win", "Check on the f-file and swap rooks, then step ahead of your pawn with your king and lead it home."),
        ("Rook behind the pawn", "Put your rook behind the b-pawn and push it, and when the black rook has to block it, bring your king over."),
        ("The skewer trick", "Swing your rook over to a8, so that if Black takes the pawn, a check on the seventh rank wins the black rook."),
        ("Dodge the skewer", "Tuck your king away on b2 or a2, keep your rook behind the pawn, and check if the black king comes to guard it."),
        ("Guard the back rank", "Keep your king in front of the pawn and guard the first rank with your rook, because a knight’s pawn cannot break in."),
        ("Cut the king off", "Put your rook on the e-file to keep the black king away, then lead the pawn forward with your king."),
        ("Philidor’s defence", "Keep your rook on the sixth rank until the pawn steps on to it, then go far behind the white king and keep checking."),
        ("Check from behind", "Send your rook to the far end of the board at once, and check from behind when the black king comes forward."),
        ("Check from the front", "Check the king from the front, and when it strays from its pawn, attack the pawn so that it cannot safely advance."),
        ("Lucena’s bridge", "Check the black king away, lift your rook to the fourth rank, then walk your king out and block the checks with the rook."),
        ("King to the short side", "Step to the short side of the pawn with your king, leaving the long side free for your rook to check from far away."),
        ("Vančura’s defence", "Attack the pawn from the side along the sixth rank, check when the king guards it, and go behind it if it reaches h7."),
    ];
});
