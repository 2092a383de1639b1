package water

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// A screw is a velocity and a spin, a force and a torque, or the like, along the world's axes.
type screw struct {
	linear, angular geom.Vec3
}

func (s screw) plus(other screw, factor float64) screw {
	return screw{s.linear.Add(other.linear.Scale(factor)), s.angular.Add(other.angular.Scale(factor))}
}

func (s screw) scaled(factor float64) screw {
	return screw{s.linear.Scale(factor), s.angular.Scale(factor)}
}

func (s screw) dot(other screw) float64 {
	return s.linear.Dot(other.linear) + s.angular.Dot(other.angular)
}

func (s screw) numbers() [6]float64 {
	return [6]float64{s.linear.X, s.linear.Y, s.linear.Z, s.angular.X, s.angular.Y, s.angular.Z}
}

func screwOf(numbers [6]float64) screw {
	return screw{geom.V(numbers[0], numbers[1], numbers[2]), geom.V(numbers[3], numbers[4], numbers[5])}
}

// combine returns the weights with which six columns add up to a target, by Gaussian
// elimination. Where there are none, the result is not finite.
func combine(columns *[6]screw, target screw) screw {
	var rows [6][7]float64
	for column := range 7 {
		numbers := target.numbers()
		if column < 6 {
			numbers = columns[column].numbers()
		}
		for row, number := range numbers {
			rows[row][column] = number
		}
	}
	for pivot := range 6 {
		for row := pivot + 1; row < 6; row++ {
			if math.Abs(rows[row][pivot]) > math.Abs(rows[pivot][pivot]) {
				rows[row], rows[pivot] = rows[pivot], rows[row]
			}
		}
		for row := range 6 {
			if factor := rows[row][pivot] / rows[pivot][pivot]; row != pivot {
				for column := pivot; column < 7; column++ {
					rows[row][column] -= factor * rows[pivot][column]
				}
			}
		}
	}
	var weights [6]float64
	for row := range weights {
		weights[row] = rows[row][6] / rows[row][row]
	}
	return screwOf(weights)
}
