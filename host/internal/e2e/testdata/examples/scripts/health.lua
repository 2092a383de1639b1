defaults = { hp = 100 }
hp = params.hp

function hurt(amount)
  hp = hp - amount
end
